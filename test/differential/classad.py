"""Evaluates one case a line with HTCondor's own library, and prints each value as HTCondor writes it."""
import json
import sys

import htcondor2  # Registers the stringList functions, and the fall-back on TARGET.
import classad2 as classad


def parse(text, syntax):
    """The bindings ignore what follows an expression, so a name is put there to see that they got that far."""
    def holding(expr):
        if syntax == "old":
            return classad.parseOne(f"Result = {expr}", classad.Parser.Old)
        return classad.ClassAd(f"[Result = {expr}]")

    if not repr(holding(f"({text}) + End")).endswith("+ End ]"):
        raise ValueError(text)
    return holding(text)


def evaluate(case):
    text, syntax = case["expr"], case["syntax"]
    try:
        my, target = classad.ClassAd(case["my"]), classad.ClassAd(case["target"])
        parse(text, syntax)
    except (classad.ClassAdException, ValueError):
        return "syntax error"

    def value_of(expr):
        holder = parse(expr, syntax)
        return repr(holder.lookup("Result").simplify(my, target))

    try:
        # The bindings crash on some lists and ads, and alter times, so those leave HTCondor as strings.
        is_compound = " || ".join(f"is{kind}({text})" for kind in ("List", "ClassAd", "AbsTime", "RelTime"))
        return "compound " + value_of(f"string({text})") if value_of(is_compound) == "true" else value_of(f"({text})")
    except classad.ClassAdException:
        return "error"


def answer(case):
    """The library's clock cannot be set, so this tells what it showed."""
    while True:
        now = CLOCK.eval()
        value = evaluate(case)
        if now == CLOCK.eval():
            return {"now": now, "value": value}


CLOCK = classad.ExprTree("time()")
for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
