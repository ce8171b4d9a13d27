description: Upgrade the npm packages that the request names, one at a time.
steps:
  - agent: List the packages in package.json that the request wants upgraded, and say whether any is a major upgrade.
    title: Choose the packages
    id: survey
    reply:
      type: object
      properties:
        packages: { type: array, items: { type: string } }
        major: { type: boolean }
      required: [packages, major]
  - if: { survey.major: true }
    id: risk
    title: A major version is among them
    ask:
      adapt: { label: Should an agent adapt the code to breaking changes?, type: confirm, default: true }
  - for: survey.packages
    steps:
      - run: npm install -- {{item}}@latest
  - if: { risk.adapt: true }
    agent: Adapt the code to the breaking changes in {{survey.packages}}.
  - use: checks
  - use: approve
  - use: commit
