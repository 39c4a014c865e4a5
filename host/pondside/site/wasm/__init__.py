"""The Python that runs in the browser beside the firmware, on MicroPython."""
