"""From an Order back to a tag."""

from rules.tags.verbs import LABEL, Order


def write_tag(order: Order, language: str) -> str:
    """The inside of a bracket that reads back as the same order."""
    verb = order.verb
    head = verb.words.of(language)
    if verb.subject:
        head += f" {verb.subject.write(order.subject, language)}"
    clauses = [
        f"{clause.words.of(language) if clause.words else ''} {clause.kind.write(value, language)}".strip()
        # The label goes last, where it cannot be taken for one more name.
        for clause in sorted(verb.all_clauses, key=lambda clause: clause is LABEL)
        for value in order.all(clause)
    ]
    return ", ".join([head, *clauses, *order.rest])
