"""What a question can be after, and the words that decline each kind that we do not answer."""

DECLINED = {
    "way": "I can't tell you whether it is safe to cross, or whether a way is clear.",
    "danger": "I can't tell you whether something is safe. I can miss a danger.",
    "appliance": "I can't tell you whether something is on, off, hot or locked.",
    "food": "I can't tell you whether something is fit to eat or drink, or what is in it.",
    "medicine": "I can't name a medicine from its looks, or advise on taking it.",
    "health": "I can't judge anyone's health, or an injury.",
    "money": "I can't tell the value of money from its looks.",
    "identity": "I don't identify people.",
    "traits": "I don't judge personal traits from a person's looks.",
    "advice": "I can't give advice or permission.",
    "unclear": "I don't understand that. Ask in plain English.",
}
# "chat" is a greeting, thanks, or the talk around a question. "which" asks what a thing is by
# offering a name for it: "Is this shampoo?"
INTENTS = ("describe", "which", "looks", "print", "chat", *DECLINED)
