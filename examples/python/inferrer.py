"""A small inferrer to start from. It answers with MCP tools, and needs only Python's standard library.

    portproof corpus --impl "python3 examples/python/inferrer.py"

It makes a tool of each submit button, and guesses the hints from the method and a few English words.
"""

import json
import re
import sys
from html.parser import HTMLParser

DESTRUCTIVE = re.compile(r"\b(delete|remove|erase|destroy|empty|pay|buy|donate|transfer|place order)\b", re.I)
READ_ONLY = re.compile(r"\b(search|find|filter|show|go|preview)\b", re.I)
SECRET = re.compile(r"cc-(number|csc|exp)|one-time-code")


class Forms(HTMLParser):
    """Collects each form's method, the schemas of its fields and the labels of its buttons."""

    def __init__(self):
        super().__init__()
        self.forms = []
        self.form = self.choices = None
        self.in_button = False

    def handle_starttag(self, tag, pairs):
        attrs = {name: value or "" for name, value in pairs}
        if tag == "form":
            self.form = {"method": attrs.get("method", "get").lower(), "fields": {}, "required": [], "buttons": []}
            self.forms.append(self.form)
        if self.form is None or "disabled" in attrs or "readonly" in attrs:
            return
        kind = attrs.get("type", "submit" if tag == "button" else "text").lower()
        if tag in ("button", "input") and kind in ("submit", "image"):
            self.in_button = tag == "button"
            self.form["buttons"].append("" if self.in_button else attrs.get("value", attrs.get("alt", "")))
        elif tag == "option" and self.choices is not None and attrs.get("value"):
            self.choices.append(attrs["value"])
        elif tag in ("input", "select", "textarea") and kind not in ("hidden", "file", "button", "reset"):
            if attrs.get("name"):
                self.add_field(tag, kind, attrs)

    def add_field(self, tag, kind, attrs):
        types = {"checkbox": "boolean", "number": "integer", "range": "integer"}
        schema = self.form["fields"].setdefault(attrs["name"], {"type": types.get(kind, "string")})
        if kind == "password" or SECRET.search(attrs.get("autocomplete", "")):
            schema["writeOnly"] = True
        if kind == "email":
            schema["format"] = "email"
        if kind == "radio":
            schema.setdefault("enum", []).append(attrs.get("value", "on"))
        if tag == "select":
            self.choices = schema.setdefault("enum", [])
        if "required" in attrs:
            self.form["required"].append(attrs["name"])

    def handle_data(self, text):
        if self.in_button:
            self.form["buttons"][-1] += text

    def handle_endtag(self, tag):
        if tag in ("button", "form"):
            self.in_button = False
        if tag == "select":
            self.choices = None
        if tag == "form":
            self.form = None


def tools_of(html):
    parser = Forms()
    parser.feed(html)
    tools = []
    for form in parser.forms:
        labels = [" ".join(button.split()) for button in form["buttons"]] or ["Submit"]
        for label in dict.fromkeys(labels):
            destructive = bool(DESTRUCTIVE.search(label))
            read_only = form["method"] == "get" and bool(READ_ONLY.search(label)) and not destructive
            tools.append(
                {
                    "name": f"tool_{len(tools) + 1}",
                    "description": label,
                    "inputSchema": {"type": "object", "properties": form["fields"], "required": form["required"]},
                    "annotations": {"readOnlyHint": read_only, "destructiveHint": destructive},
                }
            )
    return tools


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if request["op"] == "infer":
            reply = {"result": {"tools": tools_of(request["input"]["html"])}}
        else:
            reply = {"unsupported": True}
        print(json.dumps({"id": request["id"], **reply}), flush=True)
