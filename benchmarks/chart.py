"""The chart of whole-history times, as SVG."""

from html import escape

COLOURS = {"gitleaks": "#9aa3ad", "Kingfisher": "#c9ced4", "gate": "#1a7f5a", "gate --public": "#6cc3a0"}
LEFT, WIDTH, BAR, GAP = 100, 520, 13, 14


def chart(seconds):
    """Draw `{history: [a time for each of COLOURS]}`, each history to its own scale."""
    parts, top = [], 36
    for column, (tool, colour) in enumerate(COLOURS.items()):
        left = LEFT + 120 * column
        parts.append(f'<rect x="{left}" y="10" width="12" height="12" fill="{colour}"/>')
        parts.append(f'<text x="{left + 17}" y="20">{tool}</text>')
    for name, times in seconds.items():
        scale = WIDTH / max(times)
        parts.append(f'<text x="{LEFT - 8}" y="{top + 2 * BAR + 4}" text-anchor="end">{escape(name)}</text>')
        for time, colour in zip(times, COLOURS.values(), strict=True):
            parts.append(f'<rect x="{LEFT}" y="{top}" width="{time * scale:.0f}" height="{BAR - 1}" fill="{colour}"/>')
            parts.append(f'<text x="{LEFT + time * scale + 5:.0f}" y="{top + 10}">{time:.2f} s</text>')
            top += BAR
        top += GAP
    size = f'width="{LEFT + WIDTH + 60}" height="{top}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11">'
    return "\n".join([head, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])
