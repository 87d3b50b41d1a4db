"""XLSX, ODS and XLS workbooks become sheets of cells, as their owners see them."""
