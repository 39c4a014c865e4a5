"""A list of settings in words."""

from pondside_fw.menus.form import Form


def tell_form(form: Form) -> str:
    tell = form.page.shell.words.tell
    row = form.rows[form.at]
    value = row.look(form.page, row.value)[1]
    text = tell("form.row", option=tell("option." + row.key), value=value)
    return text + " " + tell("form.move") if len(form.rows) > 1 else text
