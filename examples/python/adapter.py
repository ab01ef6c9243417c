"""A Portproof adapter for canonical JSON and for traces checked without a panel.

It uses the standard library alone, and shares no code with the reference implementation.
README.md beside it walks through it.
"""

import hashlib
import ipaddress
import json
import math
import re
import sys
from datetime import datetime
from decimal import Decimal

MAX_DEPTH, MAX_VALUES, MAX_BYTES = 64, 1_000_000, 16 * 1024 * 1024


class Refusal(Exception):
    """Its arguments are an error code and a message."""


class Unsupported(Exception):
    pass


def parse(text):
    # Hardwire has one kind of number, the double: 9007199254740993 must lose its last digit.
    return json.loads(text, parse_int=float)


def utf16(text):
    """Python measures and sorts by code point, Hardwire by UTF-16 code unit."""
    return text.encode("utf-16-be", "surrogatepass")


def number_text(number):
    """repr() finds the shortest digits; ECMAScript lays them out differently."""
    if not math.isfinite(number):
        raise Refusal("hardwire_document_number_invalid", "numbers must be finite")
    if number == 0:
        return "0"
    shortest = Decimal(repr(number)).normalize()
    return format(shortest, "f" if -7 < shortest.adjusted() < 21 else "e")


def string_text(text):
    quoted = json.dumps(text, ensure_ascii=False)
    # The parser has joined every pair, so the surrogates that remain are lone.
    return re.sub("[\ud800-\udfff]", lambda match: f"\\u{ord(match[0]):04x}", quoted)


def canonical(document):
    values = 0

    def write(value, depth):
        nonlocal values
        values += 1
        if depth > MAX_DEPTH:
            raise Refusal("hardwire_document_too_deep", f"nested deeper than {MAX_DEPTH}")
        if values > MAX_VALUES:
            raise Refusal("hardwire_document_too_large", f"more than {MAX_VALUES} values")
        if isinstance(value, dict):
            members = (f"{string_text(key)}:{write(value[key], depth + 1)}" for key in sorted(value, key=utf16))
            return "{" + ",".join(members) + "}"
        if isinstance(value, list):
            return "[" + ",".join(write(item, depth + 1) for item in value) + "]"
        if isinstance(value, str):
            return string_text(value)
        return number_text(value) if isinstance(value, float) else json.dumps(value)

    text = write(document, 0)
    if len(text.encode()) > MAX_BYTES:
        raise Refusal("hardwire_document_too_large", f"more than {MAX_BYTES} bytes")
    return text


def digest(document):
    return "sha256:" + hashlib.sha256(canonical(document).encode()).hexdigest()


def is_text(value, limit=128, pattern=r"(?s).+"):
    # fullmatch, because $ would let a final line feed through.
    return isinstance(value, str) and len(utf16(value)) <= 2 * limit and bool(re.fullmatch(pattern, value))


def is_digest(value):
    return is_text(value, pattern="sha256:[0-9a-f]{64}")


def is_instant(value):
    if not is_text(value, pattern=r"(?a)\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3})?Z"):
        return False
    year, *rest = map(int, re.findall(r"\d+", value)[:6])
    try:
        # datetime has no year 0, but the calendar repeats every 400 years.
        return bool(datetime(2000 + year % 400, *rest))
    except ValueError:
        return False


def is_normalized_origin(value):
    """Stricter than a WHATWG parser about odd characters in a host name, and does not decode punycode."""
    match = is_text(value, 2048) and re.fullmatch(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(?::(0|[1-9][0-9]*))?", value)
    if not match:
        return False
    scheme, host, port = match.groups()
    if port and (int(port) > 65535 or (scheme, port) in (("http", "80"), ("https", "443"))):
        return False
    if scheme == "http":
        return host in ("localhost", "127.0.0.1", "[::1]")
    try:
        is_address = re.search(r"\]$|(^|\.)([0-9]+|0x[0-9a-f]*)\.?$", host)
        return not is_address or str(ipaddress.ip_address(host.strip("[]"))) == host.strip("[]")
    except ValueError:
        return False


def fits(value, required, optional):
    """Whether value is an object whose members all pass their tests, with no others."""
    tests = {**required, **optional}
    return (
        isinstance(value, dict)
        and required.keys() <= value.keys() <= tests.keys()
        and all(tests[key](member) for key, member in value.items())
    )


def is_port(port):
    members = {
        "id": lambda value: is_text(value, 64, "[a-z][a-z0-9]*(-[a-z0-9]+)*"),
        "kind": lambda value: value in ("read", "write", "destructive", "payment"),
        "confirmation": lambda value: value in ("none", "user", "owner"),
    }
    return fits(port, members, {}) and (port["kind"] in ("read", "write") or port["confirmation"] == "owner")


def is_outcome(outcome):
    status = {"status": lambda value: value in ("succeeded", "failed", "unknown", "refused")}
    return fits(outcome, status, {"code": is_text, "resultDigest": is_digest})


TRACE_MEMBERS = {
    "trace": lambda value: value == "hardwire.trace/1",
    "panel": is_normalized_origin,
    "panelDigest": is_digest,
    "port": is_port,
    "actor": is_text,
    "at": is_instant,
    "params": lambda value: isinstance(value, dict),
    "outcome": is_outcome,
    "digest": is_digest,
}


def verify_trace(request):
    if "panel" in request:
        raise Unsupported
    trace = request.get("trace")
    if not fits(trace, TRACE_MEMBERS, {"revision": is_text}):
        return {"valid": False}
    try:
        canonical(trace)  # The limits cover the whole trace, its digest too.
        return {"valid": trace["digest"] == digest({key: trace[key] for key in trace if key != "digest"})}
    except Refusal:
        return {"valid": False}


OPERATIONS = {
    "canonical": lambda request: {"canonical": canonical(parse(request["json"]))},
    "verifyTrace": verify_trace,
}


def answer(op, request):
    try:
        if op not in OPERATIONS:
            raise Unsupported
        return {"result": OPERATIONS[op](request)}
    except Unsupported:
        return {"unsupported": True}
    except Refusal as refusal:
        code, detail = refusal.args
        return {"error": {"code": code, "path": "", "message": f"{code}: {detail}"}}


if __name__ == "__main__":
    # Bytes, so that the locale cannot change how a line is decoded.
    for line in sys.stdin.buffer:
        if sys.argv[1:] == ["--digest"]:
            print(digest(parse(line)))
        else:
            message = parse(line)
            print(json.dumps({"id": int(message["id"]), **answer(message["op"], message["input"])}), flush=True)
