"""The page on which a code is typed. It is plain HTML, so a stranger loads none of the app."""

from html import escape

from starlette.responses import HTMLResponse, Response

from companion.ui.theme import SCHEME

_ROLES = (
    "surface",
    "surface_container",
    "on_surface",
    "on_surface_variant",
    "outline",
    "error",
    "primary_fixed",
    "on_primary_fixed",
)
# The app's colours as CSS variables. `SCHEME` gives each role's dark colour, and then its light.
_DARK = "".join(f"--{role}:{SCHEME[role][0]};" for role in _ROLES)
_LIGHT = "".join(f"--{role}:{SCHEME[role][1]};" for role in _ROLES)
_STYLE = f"""
:root {{ {_DARK} }}
@media (prefers-color-scheme: light) {{ :root {{ {_LIGHT} }} }}
* {{ box-sizing: border-box; }}
body {{ margin: 0; padding: 12vh 16px 16px; background: var(--surface); color: var(--on_surface);
  font: 17px/1.4 Roboto, system-ui, sans-serif; }}
main {{ max-width: 420px; margin: auto; padding: 28px; border-radius: 20px;
  background: var(--surface_container); }}
h1 {{ margin: 0 0 8px; font-size: 28px; }}
p, label {{ color: var(--on_surface_variant); }}
[role=alert] {{ color: var(--error); }}
input, button {{ width: 100%; height: 64px; margin-top: 16px; font: inherit; font-weight: bold; }}
input {{ border: 1px solid var(--outline); border-radius: 12px; background: none; color: inherit;
  font-size: 32px; letter-spacing: 6px; text-align: center; text-transform: uppercase; }}
button {{ height: 56px; border: 0; border-radius: 28px; background: var(--primary_fixed);
  color: var(--on_primary_fixed); font-size: 18px; }}
"""
_FORM = """<form action="/">
<label for="code">Type the code that the game master's screen shows.</label>
<input id="code" name="code" maxlength="12" required autofocus autocomplete="off"
  autocapitalize="characters" autocorrect="off" spellcheck="false">
<button>Join</button></form>"""
_CLOSED = """<p>Joining is closed. Ask the game master to tap <b>Invite a device</b> in the game's
menu, then load this page again.</p>
<p>If you are the game master, tap <b>Use a tablet</b> on the computer and scan its code. On the
computer itself, start Companion again to open it.</p>"""
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:;"
    " form-action 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
}


def code_page(*, is_open: bool, problem: str = "", status: int = 403) -> Response:
    """Return the page that asks for the code, or that says that joining is closed."""
    alert = f'<p role="alert">{escape(problem)}</p>' if problem else ""
    page = f"""<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><title>Companion</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1"><style>{_STYLE}</style>
<main><h1>Join the game</h1>{alert}{_FORM if is_open else _CLOSED}</main></html>"""
    return HTMLResponse(page, status, _HEADERS)
