goal: Settle up a trip from a spreadsheet of expenses

members:
  - { name: alder, role: architect, model: deepseek-v4-pro, effort: high }
  - { name: birch, role: backend, model: deepseek-v4-flash, effort: low }
  - { name: cedar, role: backend, model: deepseek-v4-flash, effort: high }
  - { name: larch, role: backend, model: deepseek-v4-pro, effort: high }
  - { name: rowan, role: reviewer, model: deepseek-v4-pro, effort: max }

tasks:
  - id: rules
    title: Agree the settlement rules
    kind: requirements
    member: alder
    objective: Write down how expenses are split and debts are paid, for the other tasks to build on
    acceptance: [Says where odd cents go, Covers refunds]
    inScope: [docs/rules.md]

  - id: amounts
    title: Read amounts as banks write them
    kind: implementation
    member: birch
    objective: parseAmount accepts grouped thousands and refunds
    acceptance: ['1,240.50 and -200.00 are amounts', '12,50 is refused']
    inScope: [src/money.js, test/bank-amounts.test.js]
    verify: [node --test]

  - id: csv
    title: Parse CSV
    kind: implementation
    member: cedar
    objective: Turn a spreadsheet's export into rows of fields, with no dependency
    acceptance: [Quoted commas and quotes survive, A fault names its row]
    inScope: [src/csv.js, test/csv.test.js]
    verify: [node --test]

  - id: split
    title: Split an expense fairly
    kind: implementation
    member: larch
    dependsOn: [rules]
    objective: Divide an amount into equal shares of whole cents
    acceptance: [The shares add up to the amount, Refunds split the same way]
    inScope: [src/split.js, test/split.test.js]
    verify: [node --test]

  - id: settle
    title: Work out who pays whom
    kind: implementation
    member: cedar
    dependsOn: [rules]
    objective: Turn balances into a short list of payments
    acceptance: [At most n - 1 payments for n people, Balances that do not add up are refused]
    inScope: [src/settle.js, test/settle.test.js]
    verify: [node --test]

  - id: import
    title: Import expenses
    kind: implementation
    member: birch
    dependsOn: [amounts, csv]
    objective: Read expenses from a file like examples/trip.csv
    acceptance: [A fault names the row as the spreadsheet numbers it]
    inScope: [src/expenses.js, test/expenses.test.js]
    verify: [node --test]

  - id: balances
    title: Total each person's balance
    kind: implementation
    member: larch
    dependsOn: [split]
    objective: For each person, what they paid less their shares
    acceptance: [Balances add up to zero, A full refund undoes its expense]
    inScope: [src/balances.js, test/balances.test.js]
    verify: [node --test]

  - id: command
    title: Add the settle command
    kind: integration
    member: cedar
    dependsOn: [import, balances, settle]
    objective: tally settle FILE prints one payment a line
    acceptance: [The example trip settles in three payments]
    inScope: [src/cli.js, test/cli.test.js]
    verify: [node --test, node src/cli.js settle examples/trip.csv]

  - id: review
    title: Review the arithmetic
    kind: review
    member: rowan
    dependsOn: [amounts, split, balances, settle]
    reviews: [amounts, split, balances, settle]
    objective: Find any way to make or lose a cent
    acceptance: [The code follows docs/rules.md, No high finding]

  - id: readme
    title: Document settling up
    member: alder
    dependsOn: [command, review]
    description: Show the new command in the README, with its real output.
    inScope: [README.md]
