goal: Write a guide for contributors
members:
  - { name: ana, role: docs }
  - { name: rex, role: reviewer }
tasks:
  - id: guide
    title: Write CONTRIBUTING.md
    kind: implementation
    member: ana
    objective: A newcomer can build and test this project from the guide alone
    acceptance: [Every command in the guide exists in this repository]
    inScope: [CONTRIBUTING.md]
    verify: [test -s CONTRIBUTING.md]
  - id: check
    title: Review the guide
    kind: review
    member: rex
    reviews: [guide]
    objective: Find steps that are wrong or missing
    acceptance: [No high finding]
