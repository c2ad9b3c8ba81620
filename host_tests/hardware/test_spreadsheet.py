"""The price list reads the same as a spreadsheet saves it, or says what is wrong."""

import pytest
from simon_hardware import HardwareError, tables


def read(tmp_path, data):
    (tmp_path / "prices.csv").write_bytes(data)
    return tables.read_csv(tmp_path / "prices.csv", "Part,USD", "USD")


def test_a_spreadsheets_habits_change_nothing(tmp_path):
    data = b'\xef\xbb\xbfPart,USD\r\n,\r\n"LED, red", 0.5\r\n\r\n'
    assert read(tmp_path, data) == [{"Part": "LED, red", "USD": "0.5"}]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Part;USD\nLED;0,5\n", "must begin with the line Part,USD"),
        (b"", "must begin with"),
        (b"Part,USD\nLED,1\nFuse,$1\n", r"line 3: .* number for USD, but found \['Fuse', '\$1'\]"),
        (b"Part,USD\nLED, red,1\n", "line 2: expected 2 cells"),
        (b"Part,USD\n4.7 \xb5H,1\n", "as UTF-8"),
    ],
)
def test_a_fault_is_named(tmp_path, data, message):
    with pytest.raises(HardwareError, match=message):
        read(tmp_path, data)
