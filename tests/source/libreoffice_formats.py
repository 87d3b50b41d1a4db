"""Ask LibreOffice how it shows a table of formats and values, and store its answers.

Run `python -m tests.source.libreoffice_formats` after changing the table.
"""

import csv
import json
import subprocess
import tempfile
from pathlib import Path

from tests.source.workbooks import workbook

ANSWERS = Path(__file__).with_name("libreoffice_formats.json")
NUMBERS = [0, 1, -1, 0.5, 0.75, -0.3125, 2.5, 1.005, 0.004, -0.004, 0.999, 12, 99.95, 1234.567]
NUMBERS += [-1234.567, 1234567.891, 5551234567, 6.022e23, 1.6e-19, 3.14159265, "text", True]
NUMBER_CODES = r"""
General ¦ 0 ¦ 0.0 ¦ 0.00 ¦ 000 ¦ # ¦ #.## ¦ 0.0# ¦ .00 ¦ ?.?? ¦ #,##0 ¦ #,##0.00 ¦ #,### ¦ 0,000
0% ¦ 0.0% ¦ 0.00\ % ¦ 0"%" ¦ #,##0, ¦ 0.0,,"M" ¦ #,##0.0,"k" ¦ 0.00E+00 ¦ 0E+0 ¦ 0.0E-0 ¦ ##0.0E+0
00.0E+00 ¦ # ?/? ¦ # ??/?? ¦ # ???/??? ¦ ?/? ¦ ??/?? ¦ # ?/2 ¦ # ?/4 ¦ ?/8 ¦ # ??/16 ¦ # ?/10
# ??/100 ¦ 0 ?/? ¦ #\ ?/? ¦ # ?/?" in" ¦ #" and "?/? ¦ 0;(0) ¦ 0.00;[Red]-0.00 ¦ 0;-0;"free"
0;-0;;@ ¦ ;;; ¦ +0;-0;0 ¦ 0.0;0.0 ¦ "yes";"yes";"no" ¦ 0;-0;0;"<"@">" ¦ @ ¦ "Dr "@ ¦ 0"a;b"
[>1]"many";0 ¦ [=1]0" day";0" days" ¦ [<1]0.00;[<100]0.0;0 ¦ [<0]"owes "0;0 ¦ [Blue]0.0
[>=1000000]0.0,,"M";[>=1000]0.0,"k";0 ¦ [<=9999999]###-####;(###) ###-#### ¦ 000-00-0000
00000\-0000 ¦ 00\:00 ¦ "$"#,##0.00 ¦ $#,##0_);($#,##0) ¦ £0.00 ¦ #,##0.00\ [$€-40C] ¦ [$¥-411]#,##0
[$$-409]#,##0.00 ¦ [$CHF]\ 0.00 ¦ [$₹-4009]\ #,##0.00 ¦ [$-407]0.00 ¦ 0.0" kg" ¦ 0.0\ °\C
_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_) ¦ _-* #,##0_-;\-* #,##0_-;_-* "-"_-;_-@_-
General" cm" ¦ "No. "General ¦ General;(General) ¦ 0" BC";0" AD" ¦ [DBNum1][$-804]General
[$-2000401]0 ¦ 0.000000000000
"""
MOMENTS = [45355, 45659.5, 25404.845138889, 36585.999, 45549.04, 0.5, 9.58 / 86400, 103.56 / 86400]
MOMENTS += [59.996 / 86400, 90 / 86400, 1.0868055556, 0, -0.0625, -40346, 32]
DATE_CODES = r"""
yyyy-mm-dd ¦ dd/mm/yyyy ¦ m/d/yyyy ¦ d.m.yy ¦ d mmmm yyyy ¦ mmm d, yyyy ¦ dddd ¦ ddd d mmm ¦ mmmm
mmmmm ¦ yyyy ¦ mm-dd-yy ¦ d-mmm ¦ d-mmm-yy ¦ DD/MM/YYYY\ HH:MM ¦ h:mm ¦ hh:mm:ss ¦ h:mm AM/PM
h:mm:ss a/p ¦ mm:ss ¦ m:ss ¦ mm:ss.0 ¦ mm:ss.00 ¦ ss.000 ¦ h"h"mm ¦ [h]:mm ¦ [h]:mm:ss ¦ [hh]:mm
[mm]:ss ¦ [m]" min" ¦ [s] ¦ [ss].00 ¦ yyyy-mm-dd"T"hh:mm:ss ¦ d/m/yy;@ ¦ [$-F800]dddd\,\ mmmm\ dd
[$-F400]h:mm:ss\ AM/PM ¦ [$-409]mmmm\ d\,\ yyyy;@ ¦ [$-809]dd\ mmm\ yyyy ¦ [$-40C]dddd d mmmm yyyy
[$-C0A]d" de "mmmm ¦ [$-407]dddd, d. mmmm yyyy ¦ [$-410]d mmmm ¦ [$-416]dddd, d" de "mmmm
[$-413]d mmmm ¦ [$-419]d mmmm yyyy ¦ [$-415]d mmmm ¦ [$-41F]d mmmm dddd ¦ [$-41D]dddd d mmmm
[$-40C]d mmm ¦ [$-407]ddd d mmm ¦ [$-C0A]d mmm ¦ [$-419]mmmm ¦ yyyy"年"m"月"d"日" ¦ [$-411]dddd
[$-411]ggge"年"m"月"d"日" ¦ [$-804]aaaa ¦ [$-412]yyyy"년" m"월" d"일" ¦ [$-804]AM/PM h:mm
[$-107041E]d mmmm yyyy ¦ [$-1060401]d/m/yyyy
"""


def cases():
    for codes, values in ((NUMBER_CODES, NUMBERS), (DATE_CODES, MOMENTS)):
        for code in codes.strip().replace("\n", " ¦ ").split(" ¦ "):
            yield code, values


def table():
    """A row for each format, and a column for each value."""
    book = workbook(*(values for _, values in cases()))
    for row, (code, _) in zip(book.active.rows, cases(), strict=True):
        for cell in row:
            cell.number_format = code
    return book


def main():
    with tempfile.TemporaryDirectory() as folder:
        table().save(Path(folder, "t.xlsx"))
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        as_shown = "csv:Text - txt - csv (StarCalc):44,34,76"
        command = ["soffice", profile, "--headless", "--convert-to", as_shown, "t.xlsx"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        rows = csv.reader(Path(folder, "t.csv").read_text("utf-8").splitlines())
    lines = [
        json.dumps({code: row[: len(values)]}, ensure_ascii=False)[1:-1]
        for (code, values), row in zip(cases(), rows, strict=True)
    ]
    ANSWERS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
