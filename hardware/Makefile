PYTHON ?= $(abspath ../.venv/bin/python)

.PHONY: build refresh pictures

build refresh pictures:
	cd .. && "$(PYTHON)" -m hardware $@
