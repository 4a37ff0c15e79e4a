# What the scripted model replies, by task. Each entry is one reply. `write` takes a file's content from work/.
# The tools really run, and so do the checks: `amounts` fails its first one because its first edit has a bug.
# The captain's first proposal carries plan.yaml.

plan:
  - think: The briefing has the layout. What I lack is how money is held, and what a real spreadsheet looks like.
    say: I will read the money code and the example before I plan.
    read: [src/money.js, examples/trip.csv]
  - think: Parsing, splitting and settling do not touch the same files, so three members can work at once.
    propose:
      summary: The rules come first, then parsing, splitting and settling side by side, and one command that joins them. A member who wrote none of the arithmetic reviews it. I assumed one currency and equal shares.

# The first request for a change, whatever it says. If this is sent back or no longer fits, `otherRequests` takes over.
plan-2:
  - say: I am a script and cannot follow what you wrote. So that you can see how a revision goes, here is the one change that I know.
    propose:
      summary: The demo's captain is a script and cannot follow your request. This is the one change that it knows, a changelog for the new command.
      tasks:
        - id: changelog
          title: Start a changelog
          member: alder
          dependsOn: [command]
          description: Say what is new in CHANGELOG.md.
          inScope: [CHANGELOG.md]

otherRequests:
  - submit:
      summary: The demo's captain is a script and has no other change to offer, so the plan stays as it is. You can edit it yourself, or connect your own DSH for a captain that follows your words.

changelog:
  - write: [CHANGELOG.md]
  - submit:
      summary: CHANGELOG.md lists the settle command and the new forms of amount.

rules:
  - think: The rules have to fit what exists, so I will look at how money is held and what the data looks like.
    read: [src/money.js, examples/trip.csv]
  - think: Whole cents already. The ferry is 100.00 among three, so odd cents are real, and one row is a refund.
    say: The example has both awkward cases, an amount that does not divide and a refund. The rules cover each.
    write: [docs/rules.md]
  - submit:
      summary: Five rules in docs/rules.md. Odd cents go to the first sharers, a refund is a negative expense, and the largest debt is paid first.

amounts:
  - say: I will start with the current parser.
    read: [src/money.js]
  - think: The pattern needs an optional sign and groups of three. With the commas gone, Number can do the rest.
    edit:
      - file: src/money.js
        from: |2
            const match = /^(\d+)(?:\.(\d\d))?$/.exec(text.trim())
            if (!match) throw new Error(`Not an amount: ${text}`)
            return Number(match[1]) * 100 + Number(match[2] ?? 0)
        to: |2
            const match = /^(-?)(\d+|\d{1,3}(?:,\d{3})+)(?:\.(\d\d))?$/.exec(text.trim())
            if (!match) throw new Error(`Not an amount: ${text}`)
            return Math.trunc(Number(match[0].replaceAll(',', '')) * 100)
    write: [test/bank-amounts.test.js]
  - run: { command: node --test test/bank-amounts.test.js, why: Run the new tests }
  - say: The three new tests pass.
    submit:
      summary: parseAmount accepts grouped thousands and a leading minus.
  - think: An existing test failed, and I only ran my own. 19.99 came out as 1998, which looks like floating point.
    say: The check caught a regression that my tests missed. I will confirm the cause before changing anything.
    run: { command: node -p "19.99 * 100", why: See what the multiplication gives }
  - say: '`19.99 * 100` is just under 1999, and truncating loses the cent. The units and the cents have to stay integers.'
    edit:
      - file: src/money.js
        from: |2
            return Math.trunc(Number(match[0].replaceAll(',', '')) * 100)
        to: |2
            const [, sign, units, cents = '00'] = match
            return Number(sign + units.replaceAll(',', '') + cents)
    run: { command: node --test, why: Run the whole suite }
  - say: The whole suite passes now.
    submit:
      summary: parseAmount accepts grouped thousands and a leading minus. It joins the digits instead of multiplying, so no amount passes through a fraction.

csv:
  - think: I should see which parts of CSV the real export uses.
    read: [examples/trip.csv]
  - say: Amounts and descriptions both hold quoted commas, so splitting on commas will not do. I will read a field at a time.
    write: [src/csv.js, test/csv.test.js]
    run: { command: node --test test/csv.test.js, why: Run the CSV tests }
  - submit:
      summary: parseCsv(text) in src/csv.js gives rows of strings. It handles quotes and CRLF, and a stray quote names its row.

split:
  - read: [docs/rules.md]
    think: The rules say where odd cents go, so I will read them first.
  - think: Flooring would round a refund away from zero. Truncating keeps a refund the mirror image of its expense.
    say: I will test every amount from -5.00 to 5.00 among one to seven people, rather than pick examples.
    write: [src/split.js, test/split.test.js]
    run: { command: node --test test/split.test.js, why: Run the split tests }
  - submit:
      summary: split(cents, sharers) in src/split.js gives shares that always add up to the amount, for refunds too.

settle:
  - read: [docs/rules.md]
    think: The order of payments is fixed by the rules.
  - think: Each payment clears at least one person, which gives the bound. Unbalanced input would loop for ever, so it must throw.
    write: [src/settle.js, test/settle.test.js]
    run: { command: node --test test/settle.test.js, why: Run the settlement tests }
  - submit:
      summary: settle(balances) in src/settle.js takes [name, cents] pairs and gives { from, to, cents } payments, largest debt first.

import:
  - say: Both parsers have landed. I will check what they give.
    read: [src/csv.js, src/money.js]
  - think: People will look for a fault in their spreadsheet, where the header is row 1.
    write: [src/expenses.js, test/expenses.test.js]
    run: { command: node --test, why: Run the whole suite }
  - submit:
      summary: readExpenses(text) in src/expenses.js gives { what, cents, paidBy, sharedBy }. A fault names its spreadsheet row.

balances:
  - read: [src/split.js]
    think: Shares come from split, so I need its order.
  - think: The payer need not be a sharer, so paying and sharing are two separate entries. A Map is safe for any name.
    write: [src/balances.js, test/balances.test.js]
    run: { command: node --test test/balances.test.js, why: Run the balance tests }
  - submit:
      summary: balancesOf(expenses) in src/balances.js gives a Map from name to cents. Positive means owed.

command:
  - say: The three parts are in place. The command only has to join them.
    read: [src/cli.js]
  - edit:
      - file: src/cli.js
        from: |
          import { formatAmount, parseAmount, sum } from './money.js'

          const commands = {
        to: |
          import { readFileSync } from 'node:fs'
          import { balancesOf } from './balances.js'
          import { readExpenses } from './expenses.js'
          import { formatAmount, parseAmount, sum } from './money.js'
          import { settle } from './settle.js'

          function settleFile(file) {
            const payments = settle(balancesOf(readExpenses(readFileSync(file, 'utf8'))))
            const lines = payments.map(({ from, to, cents }) => `${from} pays ${to} ${formatAmount(cents)}`)
            return lines.join('\n') || 'Nobody owes anything.'
          }

          const commands = {
            settle: settleFile,
    write: [test/cli.test.js]
    run: { command: node src/cli.js settle examples/trip.csv, why: Settle the example trip }
  - say: Four people, three payments, all to the one who paid for the cabin.
    submit:
      summary: tally settle FILE prints one payment a line. A test runs it on examples/trip.csv.

review:
  - think: A cent can be lost in parsing, in splitting or in paying. I will read each against the rules.
    read: [docs/rules.md, src/money.js, src/split.js, src/balances.js, src/settle.js]
  - say: It reads correctly. Parsing went wrong once already, so I will try every amount up to 1,000.00 rather than trust it.
    run:
      why: Round-trip every amount through text
      command: >-
        node --input-type=module -e "import { formatAmount, parseAmount } from './src/money.js';
        let wrong = 0; for (let c = -1e5; c <= 1e5; c++) if (parseAmount(formatAmount(c)) !== c) wrong++;
        console.log(wrong, 'of 200001 amounts changed')"
  - submit:
      verdict: pass
      summary: The code follows all five rules. Every amount from -1,000.00 to 1,000.00 survives being printed and read back.

readme:
  - say: I will take the example's output from a real run.
    read: [README.md]
    run: { command: node src/cli.js settle examples/trip.csv, why: Get the real output }
  - edit:
      - file: README.md
        from: |
          ## Test
        to: |
          ## Settle up

          Export your expenses as CSV, laid out like [examples/trip.csv](examples/trip.csv).

              $ node src/cli.js settle examples/trip.csv
              West pays North 314.94
              East pays North 228.50
              South pays North 214.94

          [The rules](docs/rules.md) say where odd cents go.

          ## Test
  - submit:
      summary: The README shows the settle command with its real output, and links to the rules.
