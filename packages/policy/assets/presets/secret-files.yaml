# Keeps secrets out of the model's context, and keeps the agent from overwriting them.
version: 1
rules:
  - id: env-files
    match: { path: [.env, .env.*, "*.env", .dev.vars] }
    except:
      - path:
          - "*[._-]{example,sample,template,tmpl,tpl,dist,defaults,schema}{,.env}"
          - "*[._-]{example,sample,template}[._-]*"
          - "{example,sample,template}{,[._-]*}.env"
          - "*.{ts,js,mjs,cjs,md,j2}"
      # One that the agent writes for a trial holds nobody's secrets.
      - &trial { kind: edit, path: $SCRATCH }
      - { command: rm, path: $SCRATCH }
      - kind: edit
        command:
          [cp *.example, cp *.sample, cp *.template, cp *.dist, cp *example.env, cp *sample.env, cp *template.env]
      - kind: edit
        command:
          [Copy-Item *.example, Copy-Item *.sample, Copy-Item *.template, Copy-Item *.dist, Copy-Item *example.env]
      - command: [chmod, touch, python* venv, virtualenv, uv venv]
    action: deny
    reason: Env files hold secrets. Use .env.example for the names, and ask the user to set the values.
    examples:
      match: [cat .env, grep KEY config/.env.local, echo A=1 >> .env, { path: .env.production }, source .env; printenv]
      no_match:
        [
          cat .env.example,
          cp .env.example .env,
          echo .env >> .gitignore,
          source .env,
          cut -d= -f1 .env,
          docker compose --env-file .env up,
        ]

  - id: private-keys
    match:
      path:
        - ~/.ssh/**
        - ~/.gnupg/**
        - "id_{rsa,dsa,ecdsa,ed25519}{,_sk}"
        - "*.{pem,key,p12,pfx,ppk,jks,keystore}"
    except:
      - path:
          - "*.pub"
          - "*{public,pubkey,cert,chain,bundle}.pem"
          - "{ca,pub,public}.{pem,key}"
          - /etc/ssl/certs/**
          - "~/.ssh/{config,known_hosts,authorized_keys}"
        kind: [read, search]
      - *trial
      - command: [chmod, icacls, mkdir, New-Item -ItemType Directory]
      - { command: ssh-keyscan, path: ~/.ssh/known_hosts }
    action: deny
    reason: This is a private key. Use the public key, or give the path to the program that needs it, as in "ssh -i".
    examples:
      match: [cat ~/.ssh/id_ed25519, tar czf keys.tgz ~/.ssh, { path: certs/server.key }]
      no_match: [cat ~/.ssh/id_ed25519.pub, ssh -i ~/.ssh/id_ed25519 build uptime, ls ~/.ssh, cat certs/fullchain.pem]

  - id: cloud-credentials
    match:
      path:
        - ~/.aws/**
        - "**/.aws/credentials"
        - ~/.azure/**
        - ~/.config/gcloud/**
        - ~/.config/gh/hosts.yml
        - ~/.kube/config
        - ~/.docker/config.json
        - ~/.cargo/credentials*
        - ~/.terraform.d/credentials*
        - ~/AppData/Roaming/gcloud/**
        - "~/AppData/Roaming/{GitHub CLI/hosts.yml,postgresql/pgpass.conf,terraform.d/credentials*}"
        - ~/_netrc
        - "~/.{netrc,npmrc,pypirc,pgpass,git-credentials,vault-token}"
        - "~/.*/{.credentials,auth,oauth_creds}.json"
        - "service{-,_}account*.json"
    except: [{ path: ~/.aws/config }, { command: [chmod, icacls, mkdir, New-Item -ItemType Directory] }]
    action: deny
    reason: This file holds credentials. Run the tool that uses them, as in "aws sts get-caller-identity" or "gh auth status".
    examples:
      match: [cat ~/.aws/credentials, cp $HOME/.kube/config ., { path: ~/.netrc }]
      no_match:
        [cat ~/.aws/config, cat .npmrc, aws sts get-caller-identity, kubectl --kubeconfig ~/.kube/config get pods]
