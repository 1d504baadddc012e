"""Browser's style: a colour for each kind of node, captioned by its name."""

# Label: colour, diameter, and the properties that caption it in English and in Chinese.
KINDS = {
    "Risk": ("#F79767", 80, "name", "name_zh"),
    "Accident": ("#29456E", 65, "name", "name"),
    "AccidentType": ("#B3261E", 80, "name", "name_zh"),
    "CranePart": ("#FFD24D", 80, "name", "name_zh"),
    "Link": ("#DDDDDD", 50, "kind", "kind"),
    "Evidence": ("#BDE5E8", 65, "text", "text"),
    "Report": ("#3C76A3", 50, "id", "id"),
    "Control": ("#8DCC93", 80, "name", "name_zh"),
    "Crane": ("#FFF0B8", 50, "kind", "kind"),
    "Project": ("#7A5C50", 65, "name", "name"),
    "Organization": ("#4ECDC4", 80, "name", "name"),
    # A worker has a masked name or an id, never both.
    "Worker": ("#F7BFD0", 50, "name id", "name id"),
    "Assessment": ("#6A4C9C", 50, "score", "score"),
    "SafetyFactor": ("#CDB8EE", 80, "name", "name_zh"),
    "Resilience": ("#1F6F54", 50, "score", "score"),
    "Verdict": ("#9C2F74", 65, "verdict", "verdict"),
    "Review": ("#5F6B7A", 50, "decision", "decision"),
}
_LINE = {"color": "#A5ABB6", "shaft-width": "1px", "font-size": "8px", "padding": "3px"}


def text_colour(background: str) -> str:
    red, green, blue = bytes.fromhex(background[1:])
    return "#1A1B1D" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#FFFFFF"


def style(lang: str) -> str:
    """Later rules win, so the mark comes before the kinds. Without a rule of its own, Browser would add one last."""
    rules = {
        "node": _node("#A5ABB6", 50) | {"border-width": "2px", "font-size": "10px"},
        "node.CraneKg": _node("#A5ABB6", 50) | {"caption": "'{uid}'"},
        **{
            f"node.{label}": _node(colour, size) | {"caption": _caption(captions[lang == "zh"])}
            for label, (colour, size, *captions) in KINDS.items()
        },
        "relationship": _LINE
        | {"text-color-external": "#5F6B7A", "text-color-internal": "#FFF", "caption": "'<type>'"},
        "relationship.CAUSES": {"color": "#D2603A", "shaft-width": "2px", "font-size": "11px", "caption": "'{weight}'"},
        "relationship.CONTRIBUTED_TO": {"caption": "'{role}'"},
        "relationship.PARTY_TO": {"caption": "'{role}'"},
        "relationship.MENTIONS": {"caption": "'{status}'"},
    }
    bodies = {selector: " ".join(f"{k}: {v};" for k, v in rule.items()) for selector, rule in rules.items()}
    return "".join(f"{selector} {{ {body} }}\n" for selector, body in bodies.items())


def _node(colour: str, diameter: int) -> dict[str, str]:
    border = bytes(int(part * 0.8) for part in bytes.fromhex(colour[1:])).hex()
    inside = text_colour(colour)
    return {"color": colour, "border-color": f"#{border}", "text-color-internal": inside, "diameter": f"{diameter}px"}


def _caption(properties: str) -> str:
    return repr("".join(f"{{{name}}}" for name in properties.split()))
