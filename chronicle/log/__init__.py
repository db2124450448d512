"""Every card that a reader may see, as a list, a spreadsheet and a chart."""
