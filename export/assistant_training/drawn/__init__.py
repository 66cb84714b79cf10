"""Training pictures that are drawn, not collected: lines of print, pages, signs and screens."""
