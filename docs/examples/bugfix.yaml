description: Reproduce a bug with a failing test, and only then fix it.
steps:
  - repeat:
      - agent: "Write a test that fails because of this bug, and do not fix it yet."
        title: Reproduce it
      - run: npm test
        id: tests
        allowFailure: true
    until: { tests.ok: false }
    max: 2
  - agent: "Fix the bug, and leave the new test as it is. The tests printed {{tests.output}}."
    title: Fix it
  - use: checks
  - use: review
  - use: approve
  - use: commit
