"""Zips and workbooks, written as programs write them."""

import io
import warnings
from zipfile import ZIP_DEFLATED, ZipFile

_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(entries, method=ZIP_DEFLATED):
    with ZipFile(file := io.BytesIO(), "w", method) as archive, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Duplicate name")
        for name, data in entries:
            archive.writestr(name, data)
    return file.getvalue()


def _links(*links):
    tags = (f'<Relationship Id="{kind}" Type="{_RELATIONS}/{kind}" Target="{path}"/>' for kind, path in links)
    return f"<Relationships>{''.join(tags)}</Relationships>"


def xlsx(rows, strings=""):
    """From the XML of its rows and of its shared strings."""
    book = f'<workbook xmlns:r="{_RELATIONS}"><sheets><sheet name="6B" r:id="worksheet"/></sheets></workbook>'
    return zipped(
        [
            ("_rels/.rels", _links(("officeDocument", "xl/workbook.xml"))),
            ("xl/workbook.xml", book),
            ("xl/_rels/workbook.xml.rels", _links(("worksheet", "sheet1.xml"), ("sharedStrings", "/xl/strings.xml"))),
            ("xl/strings.xml", f"<sst>{strings}</sst>"),
            ("xl/sheet1.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ]
    )


def ods(*rows, before=""):
    table = f'<table:table table:name="6B">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    content = f"{before}<office:document-content>{body}</office:document-content>"
    return zipped([("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", content)])


def ods_row(*cells, times=1):
    repeated = f' table:number-rows-repeated="{times}"' * (times > 1)
    return f'<table:table-row table:style-name="ro1"{repeated}>{"".join(cells)}</table:table-row>'


def ods_cell(value=None, times=1):
    start = "<table:table-cell" + f' table:number-columns-repeated="{times}"' * (times > 1)
    if value is None:
        return f"{start}/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return f"{start} office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"
