"""The student's kit as a static website.

build.py      puts it together from a handout, the pages and the libraries
page/         the TypeScript that hosts the editor, paints the canvas and passes on input
host.py       what the page calls. It runs in the browser, on Pyodide, and starts the kit's own commands.
"""
