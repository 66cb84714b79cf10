"""What the pointer is asked, and what is said, for "What is this?" of a document."""

SUMMARY_QUESTIONS = {
    "from": "Who is it from?",
    "title": "What is this?",
    "about": "What is it about?",
}
KINDS = {
    "letter": "a letter",
    "bill": "a bill",
    "statement": "a statement",
    "payslip": "a payslip",
    "receipt": "a receipt",
    "ticket": "a ticket",
    "form": "a form",
    "menu": "a menu or price list",
    "timetable": "a timetable",
    "recipe": "a recipe",
    "envelope": "an envelope or parcel",
    "card": "a card",
    "notice": "a notice",
    "medicine": "a medicine's label",
    "food": "a label of food or drink",
    "label": "a label",
    "screen": "a screen",
    "panel": "a control panel",
    "other": "",
}
