description: Make the change, and add a changelog entry for it.
steps:
  - use: implement
  - ask:
      kind:
        {
          label: What kind of change is it?,
          type: choice,
          options: [Added, Changed, Fixed],
          default: Changed,
        }
    id: entry
  - agent: "Add one line to CHANGELOG.md, under Unreleased and {{entry.kind}}, for: {{request}}"
    title: Write the changelog entry
  - use: checks
  - use: approve
  - use: commit
