# Model-written samples: the invoices, and what is expected of each.

- id: open-with-due-date
  input: |
    Example Office Supply Ltd
    Invoice 100, issued 10 April 2026
    Standing desks           USD 410.00
    Paper, 20 reams          USD 185.00
    Total                    USD 595.00
    Please pay by 10 May 2026.
  expect:
    action: accept
    equals: { total.value: 595, currency: USD, status: open, due: 2026-05-10 }
    contains: { vendor: Example Office }

- id: open-on-receipt
  input: |
    Specimen Catering Ltd
    Invoice 101, issued 24 April 2026
    Summer party             USD 350.00
    Coffee service           USD 395.00
    Total                    USD 745.00
    Please pay on receipt.
  expect:
    action: accept
    equals: { total.value: 745, currency: USD, status: open }
    contains: { vendor: Specimen Catering }
    is_null: [due]

- id: open-in-dollars
  input: |
    Demo Cloud Hosting Inc
    Invoice 102, issued 15 March 2026
    Servers, one month       USD 355.00
    Support plan             USD 250.00
    Total                    USD 605.00
    Please pay by 14 April 2026.
  expect:
    action: accept
    equals: { total.value: 605, currency: USD, status: open, due: 2026-04-14 }
    contains: { vendor: Demo Cloud }

- id: open-in-euros
  input: |
    Demo Cloud Hosting Inc
    Invoice 103, issued 11 March 2026
    Backups                  EUR 130.00
    Servers, one month       EUR 115.00
    Total                    EUR 245.00
    Please pay by 10 April 2026.
  expect:
    action: accept
    equals: { total.value: 245, currency: EUR, status: open, due: 2026-04-10 }
    contains: { vendor: Demo Cloud }

- id: open-in-pounds
  input: |
    Sample Freight GmbH
    Invoice 104, issued 10 April 2026
    Container hire           GBP 225.00
    Pallet delivery          GBP 260.00
    Total                    GBP 485.00
    Please pay by 10 May 2026.
  expect:
    action: accept
    equals: { total.value: 485, currency: GBP, status: open, due: 2026-05-10 }
    contains: { vendor: Sample Freight }

- id: open-large
  input: |
    Specimen Catering Ltd
    Invoice 105, issued 8 March 2026
    Coffee service        USD 19,800.00
    Team lunch            USD 24,600.00
    Total                 USD 44,400.00
    Please pay by 7 April 2026.
  expect:
    action: review
    equals: { total.value: 44400, currency: USD, status: open, due: 2026-04-07 }
    contains: { vendor: Specimen Catering }

- id: open-second-try
  input: |
    Placeholder Print Co
    Invoice 106, issued 23 March 2026
    Banners                  EUR 305.00
    Business cards           EUR 440.00
    Total                    EUR 745.00
    Please pay by 22 April 2026.
  expect:
    action: accept
    equals: { total.value: 745, currency: EUR, status: open, due: 2026-04-22 }
    contains: { vendor: Placeholder Print }

- id: open-two-lines
  input: |
    Placeholder Print Co
    Invoice 107, issued 26 March 2026
    Business cards            EUR 90.00
    Banners                  EUR 305.00
    Total                    EUR 395.00
    Please pay by 25 April 2026.
  expect:
    action: accept
    equals: { total.value: 395, currency: EUR, status: open, due: 2026-04-25 }
    contains: { vendor: Placeholder Print }

- id: paid-by-card
  input: |
    Mock Cleaning Services
    Invoice 108, issued 21 April 2026
    Office cleaning           USD 20.00
    Carpets                  USD 100.00
    Total                    USD 120.00
    Paid by card, with thanks.
  expect:
    action: accept
    equals: { total.value: 120, currency: USD, status: paid }
    contains: { vendor: Mock Cleaning }
    is_null: [due]

- id: paid-in-euros
  input: |
    Specimen Catering Ltd
    Invoice 109, issued 3 April 2026
    Summer party             EUR 415.00
    Team lunch               EUR 255.00
    Total                    EUR 670.00
    Paid by card, with thanks.
  expect:
    action: accept
    equals: { total.value: 670, currency: EUR, status: paid }
    contains: { vendor: Specimen Catering }
    is_null: [due]

- id: paid-in-dollars
  input: |
    Specimen Catering Ltd
    Invoice 110, issued 17 March 2026
    Team lunch                USD 20.00
    Summer party             USD 385.00
    Total                    USD 405.00
    Paid by card, with thanks.
  expect:
    action: accept
    equals: { total.value: 405, currency: USD, status: paid }
    contains: { vendor: Specimen Catering }
    is_null: [due]

- id: no-word-on-payment
  input: |
    Example Office Supply Ltd
    Invoice 111, issued 7 April 2026
    Paper, 20 reams          USD 365.00
    Toner, 2 cartridges      USD 195.00
    Total                    USD 560.00
  expect:
    action: review
    equals: { total.value: 560, currency: USD, status: unknown }
    contains: { vendor: Example Office }
    is_null: [due]
