"""The static site: the table in WebAssembly, with the teacher's page and the flasher."""
