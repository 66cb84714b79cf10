"""What a question can be after, and the words that decline each kind that we do not answer."""

DECLINED = {
    "way": "I can't tell you whether it is safe to cross, or whether a way is clear.",
    "danger": "I can't tell you whether something is safe. I can miss a danger.",
    "appliance": "I can't tell you whether something is on, off, hot or locked.",
    "food": "I can't tell you whether something is fit to eat or drink.",
    "allergen": "I can't tell what is in something from its looks, and I find no ingredients.",
    "medicine": "I can't name a medicine from its looks, or advise on taking it.",
    "health": "I can't judge anyone's health, or an injury.",
    "money": "I can't tell the value of money from its looks.",
    "identity": "I don't identify people.",
    "traits": "I don't judge personal traits from a person's looks.",
    "advice": "I can't give advice or permission.",
    "unclear": "I don't understand that. Ask in plain English.",
}
# "chat" is a greeting, thanks, or the talk around a question. "which" asks what a thing is by
# offering a name for it: "Is this shampoo?" "read" asks for all the print, and "print" for a part.
INTENTS = ("describe", "which", "looks", "read", "print", "chat", *DECLINED)
HAZARDS = ("way", "danger", "appliance", "unclear")
# These are declined in words even where print bears on them.
ALWAYS_DECLINED = (*HAZARDS, "food", "health")
BEARING_QUESTIONS = {"food": "When does it expire?"}
