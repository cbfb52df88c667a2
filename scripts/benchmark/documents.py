"""Writes the benchmark's pages as PDF, Office files, e-books, subtitles and translation files."""

import html
import re
import textwrap
import zipfile
from collections.abc import Iterator
from pathlib import Path

import docx
import openpyxl
import pptx
from corpora import Page, Writer, encode_html
from reportlab.pdfbase import cidfonts, pdfmetrics
from reportlab.pdfgen import canvas


def list_paragraphs(pages: list[Page]) -> list[str]:
    """Omits the control characters that XML forbids."""
    return [line for page in pages for line in re.sub(r"[\x00-\x09\x0b-\x1f\ufffe\uffff]", " ", page["text"]).split("\n") if line.strip()]


def detect_language(pages: list[Page]) -> str:
    return "zh" if any("的" in page["text"] for page in pages[:5]) else "en"


def wrap_lines(pages: list[Page]) -> Iterator[str]:
    width = 45 if detect_language(pages) == "zh" else 95
    for paragraph in list_paragraphs(pages):
        yield from textwrap.wrap(paragraph, width)


def write_pdf(path: Path, pages: list[Page]) -> None:
    lines_per_page, lines = 55, list(wrap_lines(pages))
    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    document = canvas.Canvas(str(path))
    for start in range(0, len(lines), lines_per_page):
        text = document.beginText(60, 760)
        text.setFont("STSong-Light" if detect_language(pages) == "zh" else "Helvetica", 10)
        text.textLines(lines[start : start + lines_per_page])
        document.drawText(text)
        document.showPage()
    document.save()


def write_docx(path: Path, pages: list[Page]) -> None:
    document = docx.Document()
    last = document.add_paragraph()  # add_paragraph takes linear time, and insert_paragraph_before constant time
    for paragraph in list_paragraphs(pages):
        last.insert_paragraph_before(paragraph)
    document.save(str(path))


def write_pptx(path: Path, pages: list[Page]) -> None:
    presentation = pptx.Presentation()
    for page in pages:
        presentation.slides.add_slide(presentation.slide_layouts[1]).placeholders[1].text = "\n".join(list_paragraphs([page]))
    presentation.save(str(path))


def write_xlsx(path: Path, pages: list[Page]) -> None:
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for cell in ["text", *list_paragraphs(pages)]:
        sheet.append([cell.lstrip("=")])
    workbook.save(path)


def write_epub(path: Path, pages: list[Page]) -> None:
    items = "".join(f'<item id="c{i}" href="{i}.xhtml" media-type="application/xhtml+xml"/>' for i in range(len(pages)))
    spine = "".join(f'<itemref idref="c{i}"/>' for i in range(len(pages)))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        book.writestr("META-INF/container.xml", '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>')
        book.writestr("book.opf", f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>")
        for i, page in enumerate(pages):
            book.writestr(f"{i}.xhtml", encode_html(page))


def write_srt(path: Path, pages: list[Page]) -> None:
    def format_time(seconds: int) -> str:
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},000"

    cues = (f"{i + 1}\n{format_time(i)} --> {format_time(i + 1)}\n{line}\n\n" for i, line in enumerate(wrap_lines(pages)))
    path.write_text("".join(cues), encoding="utf-8")


def write_tmx(path: Path, pages: list[Page]) -> None:
    language = detect_language(pages)
    units = "".join(f'<tu><tuv xml:lang="{language}"><seg>{html.escape(text)}</seg></tuv></tu>\n' for text in list_paragraphs(pages))
    path.write_text(f'<tmx version="1.4"><header srclang="{language}"/><body>{units}</body></tmx>', encoding="utf-8")


def write_xliff(path: Path, pages: list[Page]) -> None:
    units = "".join(
        f'<trans-unit id="{i}"><source>{html.escape(text)}</source></trans-unit>\n' for i, text in enumerate(list_paragraphs(pages))
    )
    path.write_text(
        f'<xliff version="1.2"><file source-language="{detect_language(pages)}"><body>{units}</body></file></xliff>', encoding="utf-8"
    )


def write_po(path: Path, pages: list[Page]) -> None:
    message = 'msgid "-"\nmsgstr "{}"\n\n' if detect_language(pages) == "zh" else 'msgid "{}"\nmsgstr ""\n\n'
    messages = "".join(message.format(re.sub(r'(["\\])', r"\\\1", text)) for text in list_paragraphs(pages))
    path.write_text('msgid ""\nmsgstr "Language: zh_CN\\n"\n\n' + messages, encoding="utf-8")


FORMATS: dict[str, Writer] = {
    writer.__name__.removeprefix("write_"): writer
    for writer in (write_pdf, write_docx, write_pptx, write_xlsx, write_epub, write_srt, write_tmx, write_xliff, write_po)
}
