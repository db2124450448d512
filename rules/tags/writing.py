"""Writing a Command as a tag."""

from rules.tags.verbs import LABEL, Command


def write_tag(command: Command, language: str) -> str:
    """The text inside the brackets. It parses back to the same command."""
    verb = command.verb
    head = verb.words.of(language)
    if verb.subject:
        head += f" {verb.subject.write(command.subject, language)}"
    clauses = [
        f"{clause.words.of(language) if clause.words else ''} {clause.kind.write(value, language)}".strip()
        # The label goes last, where it cannot be taken for one more name.
        for clause in sorted(verb.all_clauses, key=lambda clause: clause is LABEL)
        for value in command.all(clause)
    ]
    return ", ".join([head, *clauses, *command.rest])
