"""Prints the entries that a language lacks, ready to paste into a .po file, and names those that are wrong or obsolete.

python -m tests.words.missing [CODE]

With a new code it prints a whole catalogue, header and all. For a partial language it keeps to scope.py.
"""

import sys
from itertools import groupby
from pathlib import Path

from babel import UnknownLocaleError
from babel.messages.plurals import get_plural
from babel.messages.pofile import escape

from folkwidgets.words import all_languages
from folkwidgets.words.catalogue import LOCALE
from tests.words.messages import Said, faults, missing, needed_in, plural_forms, source


def to_paste(folder: Path, messages: list[Said]) -> str:
    entries = []
    if (count := plural_forms(folder)) is None:
        rule = get_plural(folder.name.replace("-", "_"))
        count = rule.num_plurals
        fields = [f"Language: {folder.name}", "Content-Type: text/plain; charset=UTF-8"]
        fields.append(f"Plural-Forms: {rule.plural_forms}")
        entries.append("\n".join(['msgid ""', 'msgstr ""', *(escape(field + "\n") for field in fields)]))
    for file, group in groupby(missing(folder, messages), key=lambda said: said.file):
        first, *rest = (_entry(said, count) for said in group)
        entries += [f"# {file}\n{first}", *rest]
    return "".join(f"\n{entry}\n" for entry in entries)


def _entry(said: Said, count: int) -> str:
    lines = [f"msgctxt {escape(said.context)}"] if said.context else []
    lines.append(f"msgid {escape(said.text)}")
    if said.plural:
        return "\n".join([*lines, f"msgid_plural {escape(said.plural)}", *(f'msgstr[{n}] ""' for n in range(count))])
    return "\n".join([*lines, 'msgstr ""'])


def main(codes: list[str]) -> int:
    complete = True
    for code in codes or list(all_languages())[1:]:
        folder = LOCALE / code
        wrong = faults(folder, source()) if any(folder.glob("*.po")) else []
        try:
            entries = to_paste(folder, needed_in(code))
        except (UnknownLocaleError, ValueError):
            sys.exit(f"No plural rule is known for {code!r}. Check the code, or give Plural-Forms in {folder}/*.po.")
        print(entries, end="")
        print(*wrong, f"{code}: {len(missing(folder, needed_in(code)))} missing", sep="\n", file=sys.stderr)
        complete &= not (entries or wrong)
    return 0 if complete else 1


if __name__ == "__main__":
    # A .po file is UTF-8, whatever Windows would write to a pipe.
    sys.stdout.reconfigure(encoding="utf-8")
    sys.exit(main(sys.argv[1:]))
