# Keeps an agent from switching off the rules that it works under.
version: 1
rules:
  - id: hookline-files
    match:
      kind: [edit, delete]
      path: [$HOOKLINE_HOME/**, "**/.hookline/**", /etc/hookline/**, "C:/Program Files/hookline/**"]
    action: deny
    reason: Only the user changes hookline's policy and files. Tell them what you would change, and why.
    examples:
      match:
        - rm -rf .hookline
        - "echo 'mode: audit' >> ~/.hookline/policy.yaml"
        - "echo 'capture: full' > ~/.hookline/config.yml"
        - { kind: edit, path: .hookline/policy.yaml }
        - { kind: edit, path: .hookline/policy.yml }
      no_match: [cat ~/.hookline/policy.yaml, git add .hookline/policy.yaml]

  - id: hookline-commands
    match:
      command:
        - hookline pause
        - hookline trust
        - hookline uninstall
        - hookline init --record-only
        - hookline token create
        - hookline ui
        - hookline config set
        - hookline config unset
        - hookline plugins add
        - hookline plugins remove
    except: { command: [hookline * --dry-run, hookline pause --off, hookline trust --revoke] }
    action: deny
    reason: Only the user may loosen hookline. Run "hookline policy explain" to see why a call was refused, and tell them.
    examples:
      match:
        [hookline pause 1h, npx hookline@latest uninstall, ~/.local/bin/hookline trust, hookline plugins add ./x.mjs]
      no_match:
        [hookline policy explain 'hookline pause 1h', hookline doctor, hookline pause --help, hookline plugins list]

  - id: hook-settings
    match: { kind: [edit, delete], path: $AGENT_FILES } # as each agent's plugin declares them
    action: ask
    reason: This file can switch off hookline's hooks. Show the user the change, and leave the hookline entries as they are.
    examples:
      match:
        [rm ~/.example-agent/settings.json, rm -rf .example-agent, { kind: edit, path: .example-agent/settings.json }]
      no_match: [cat .example-agent/settings.json, { kind: edit, path: .vscode/settings.json }]
