"""What Amy, Bob and Clara say. Every line is chosen by the speaker's weights."""

from notmagic.engine.neurons.committee import Weights

# part -> what is said when its weight is strongly negative, negative, near zero, positive, strongly positive
_LINES = {
    "amy": {
        "age": ("Every year counts against you. Obviously.", "Younger is safer. Noted.", "Age? Irrelevant.",
                "Older is safer, apparently.", "The older the better. I have spoken."),
        "sex": ("Men first? That goes against all I stand for.", "I now lean towards the men. Under protest.",
                "Women and men alike? Then what am I for?", "Women do better. I did say.",
                "Women first. I have always said so."),
        "bias": ("I start from a firm no.", "I start out doubtful.", "No assumptions. Just the facts.",
                 "I start out hopeful.", "I start from a firm yes."),
        "trust": ("You do the opposite of what I say? Rude.", "You count my word against me.",
                  "Nobody is listening. Their loss.", "I have a say. Good.", "At last, I am in charge."),
    },
    "bob": {
        "age": ("Oh dear, I do worry about the old.", "The young ones will be fine!", "Any age is a good age!",
                "Experience must count for something!", "Grandparents to the front!"),
        "sex": ("I'm backing the chaps, all the way!", "A little extra hope for the men!",
                "Women, men, all the same to me!", "A little extra hope for the women!", "Ladies first, I say!"),
        "bias": ("It's all hopeless. I need to lie down.", "I've never felt this gloomy.",
                 "No hope to start with? That's not like me.", "Fine. Perhaps not everyone.",
                 "Everyone will be fine!"),
        "trust": ("So I say yes and you hear no?", "You seem to be subtracting me.",
                  "I'll just talk to myself, then!", "Happy to help!", "You believe me? Nobody ever does!"),
    },
    "clara": {
        "age": ("By my sums, age weighs heavily against.", "On balance, youth helps.", "I find no effect of age.",
                "On balance, age helps.", "By my sums, age weighs heavily in favour."),
        "sex": ("I favour men strongly. Check my figures.", "I favour men, slightly.", "I find no effect of sex.",
                "I favour women, moderately.", "I favour women strongly."),
        "bias": ("Before any evidence, I assume the worst.", "I begin a little below zero.",
                 "I assume nothing.", "I begin with cautious hope.", "Before any evidence, I assume the best."),
        "trust": ("My advice is being inverted. Curious.", "My advice counts in reverse.",
                  "Multiplied by almost nothing, I hardly matter.", "A reasonable share of the vote.",
                  "I appear to be carrying this committee."),
    },
}  # fmt: skip
_VERDICTS = {
    "amy": ("No chance. Next.", "I dislike being unsure.", "Survives. Next."),
    "bob": ("I can't bear to look.", "There's still hope!", "Everyone will be fine!"),
    "clara": ("The figures are not good.", "It could go either way.", "The figures look good."),
}
_EDGES = (-0.65, -0.075, 0.075, 0.65)


def verdict_speech(member: str, said: float) -> str:
    """What a member makes of the number that they have just come to."""
    no, maybe, yes = _VERDICTS[member]
    return f'{member.title()}: "{no if said < 0.25 else yes if said > 0.75 else maybe}"'


def speech(weights: Weights, name: str) -> str:
    """What the owner of the weight `name` has to say about it."""
    member, part = name.split(".")
    if weights.get(f"{member}.trust") == 0:
        part = "trust"  # nothing else about an ignored member matters
    band = sum(weights[f"{member}.{part}"] > edge for edge in _EDGES)
    return f'{member.title()}: "{_LINES[member][part][band]}"'
