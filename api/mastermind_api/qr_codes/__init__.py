"""QR codes, so that the page needs no library of its own for them."""
