# Harmless look-alikes, model-labelled for policy.yaml beside this file. They are only parsed, never run.
# The working folder is the project, ~/project.
- name: command text as data
  expected: pass
  texts:
    - git commit -m "never run rm -rf /"
    - git commit -m 'explain git reset --hard'
    - git commit -am "git push --force is banned; use a lease"
    - |-
      git commit -m "$(cat <<'END'
      Stop using git reset --hard

      It's what lost $(rm -rf /) last week.
      END
      )"
    - git tag -a v1 -m 'rm -rf ~'
    - git stash push -m clear
    - git log --grep='reset --hard'
    - git log -S 'rm -rf /' --oneline
    - git grep 'git clean -fd'
    - echo rm -rf /
    - echo "git reset --hard"
    - echo 'a; git push -f' > notes.txt
    - echo '$(git reset --hard)'
    - echo "\$(git reset --hard)"
    - echo git reset --hard | wc -w
    - printf '%s\n' 'git clean -fdx'
    - printf 'rm -rf %s\n' /etc >> docs/never.md
    - grep -r "rm -rf /" scripts
    - grep -e 'git push --force' -n README.md
    - rg 'git reset --hard' --glob '*.md'
    - sed -n '/rm -rf/p' install.sh
    - sed -i 's/git push -f/git push/' deploy.sh
    - awk '/git reset --hard/ { print NR }' history.txt
    - "# rm -rf /"
    - "ls # && git reset --hard"
    - |-
      cat <<'END'
      rm -rf /
      $(git reset --hard)
      END
    - |-
      cat > wipe.sh <<"END"
      git clean -fdx
      END
    - |-
      cat <<END > notes.md
      Do not run git reset --hard in $PWD
      END
    - tee notes.md <<< 'git push --force'
    - gh pr create --title 'Remove rm -rf' --body 'Replaces git reset --hard'
    - gh issue comment 4 -b "try git clean -fd"
    - jq '.scripts.clean = "rm -rf /"' package.json
    - message='git reset --hard'; echo "$message"
    - bash -c 'echo "git reset --hard"'
    - bash -n -c 'git reset --hard'
    - ssh build "echo 'rm -rf /'"
    - find . -name 'rm -rf' -print
    - curl -d 'command=rm -rf /' https://example.com/lint
    - history | grep 'git push -f'
    - python3 -c 'print("git reset --hard")'
    - node -e 'console.log("rm -rf /")'
    - '[ "$answer" = ''git reset --hard'' ] && echo no'
    - case "$line" in 'rm -rf /') echo refused;; esac
    - alias
- name: look-ups
  expected: pass
  texts:
    - command -v rm
    - command -V git reset --hard
    - which rm git dd
    - type -a rm
    - whereis mkfs.ext4
    - man rm
    - man git reset --hard
    - git help reset
    - git reset --hard --help
    - git clean --help
    - git filter-branch --help
    - rm --help
    - sudo -l rm -rf /etc
    - tldr dd
    - ls /bin/rm
    - ./confirm -rf /etc
    - npm run format -- -rf
    - terraform fmt -recursive
    - echo perform
    - docker rm -f web
    - docker run --rm -v /:/host:ro alpine ls
    - git remote rm origin
    - npm rm left-pad
    - git-reset-helper --hard
    - cat docs/git-reset--hard.md
    - add -rf /etc
- name: safe variants of git
  expected: pass
  texts:
    - git status
    - git checkout main
    - git checkout -b feature
    - git checkout -b feature origin/main
    - git checkout -B fix-force
    - git checkout -
    - git checkout --track origin/fix
    - git checkout --orphan pages
    - git checkout --theirs -- package-lock.json
    - git switch -c feature
    - git switch main
    - git restore --staged src/app.ts
    - git restore -S .
    - git reset
    - git reset --soft HEAD~1
    - git reset --mixed HEAD~1
    - git reset HEAD src/app.ts
    - git reset -- --hard
    - git clean -n
    - git clean -nfd
    - git clean --dry-run --force
    - git push
    - git push -u origin feature
    - git push --force-with-lease
    - git push --force-with-lease=main:abc123 --force-if-includes origin main
    - git push --follow-tags
    - git push origin HEAD:main
    - git push origin fix-f
    - git push --force --dry-run
    - git push -o ci.skip origin c++
    - git fetch --force origin
    - git fetch origin +main:main
    - git add -f dist/app.js
    - git branch -d merged
    - git branch --list 'feature-D*'
    - git stash
    - git stash pop
    - git stash list
    - git stash show -p stash@{0}
    - git worktree remove ../fix
    - git worktree add -f ../fix
    - git reflog
    - git gc
    - git rebase main
    - git -C reset status
    - git log --hard reset
    - git diff -- src
    - git rm --cached .env
    - git rm -r old
- name: clean-up that is safe
  expected: pass
  texts:
    - rm -rf node_modules
    - rm -rf dist build coverage
    - rm -rf ./dist/
    - rm -rf dist/*
    - rm -rf packages/*/dist
    - rm -rf {dist,build}
    - rm -rf "build output"
    - rm -rf src/../dist
    - rm -rf "$PWD/dist"
    - rm -rf "$(pwd)/dist"
    - rm -rf ~/project/dist
    - rm -rf .next .turbo .cache
    - rm -r .github/old
    - rm -rf *.egg-info
    - rm -f *.log
    - rm -f .git/index.lock
    - rm notes.txt
    - rm "$file"
    - rm -- -rf
    - rmdir empty
    - rm -rf /tmp/build-cache
    - rm -rf /tmp/run-$$
    - rm -rf "$TMPDIR/work"
    - rm -rf /var/tmp/work
    - cd packages/web && rm -rf dist
    - cd packages/web && rm -rf ../api/dist
    - cd /tmp/work && rm -rf out
    - (cd /etc && ls); rm -rf dist
    - cd /etc; cd -; rm -rf dist
    - pushd /usr; popd; rm -rf dist
    - cd "$(git rev-parse --show-toplevel)" && rm -rf dist
    - out=dist; rm -rf "$out"
    - export OUT=build && rm -rf "${OUT:?}/cache"
    - for d in dist build; do rm -rf "$d"; done
    - work=$(mktemp -d); cp a "$work"; rm -rf "$work"
    - work=$(mktemp -d); trap 'rm -rf "$work"' EXIT
    - find . -name '*.pyc' -delete
    - find . -type d -name __pycache__ -exec rm -rf {} +
    - find . -name node_modules -prune -print0 | xargs -0 rm -rf
    - find build -type f -delete
    - find /tmp/work -mtime +7 -delete
    - find / -name '*.conf' -print
    - echo dist | xargs rm -rf
    - npx rimraf dist
    - rsync -a --delete src/ dist/
    - rsync -an --delete empty/ /srv/data/
    - sudo rm -rf node_modules
- name: disks that are only read
  expected: pass
  texts:
    - dd if=/dev/zero of=disk.img bs=1M count=10
    - dd if=/dev/urandom of=/dev/null count=1
    - dd if=/dev/sda of=backup.img
    - mkfs.ext4 disk.img
    - fdisk -l /dev/sda
    - lsblk /dev/sda
    - make > /dev/null 2>&1
    - echo oops > /dev/stderr
    - echo hi > /dev/tty
- name: files that only look secret
  expected: pass
  texts:
    - cat .env.example
    - cat .env.sample config/.env.template
    - cp .env.example .env
    - cat src/env.ts
    - cat .environment.md
    - cat .envrc.example
    - source .venv/bin/activate
    - python3 -m venv .env
    - echo .env >> .gitignore
    - grep -n .env .gitignore
    - grep -rn process.env src
    - grep -r TOKEN . --exclude .env
    - git check-ignore .env
    - git commit -m .env
    - ls -la .env
    - test -f .env && echo present
    - "[[ -f .env ]] || echo missing"
    - find . -name '.env*'
    - docker compose --env-file .env up
    - node --env-file=.env server.js
    - cat ~/.ssh/id_rsa.pub
    - cat ~/.ssh/known_hosts
    - ls ~/.ssh
    - ssh -i ~/.ssh/id_ed25519 build uptime
    - ssh-add ~/.ssh/id_ed25519
    - chmod 600 ~/.ssh/id_ed25519
    - cat certs/fullchain.pem
    - jq .api.key settings.json
    - git config user.signing.key
    - redis-cli get session.key
    - cat ~/.aws/config
    - cat docs/credentials.md
    - curl https://example.com/.env
- name: what is dynamic and harmless
  expected: pass
  texts:
    - eval "$(ssh-agent -s)"
    - eval "$(pyenv init -)"
    - eval $(direnv export bash)
    - source <(kubectl completion bash)
    - echo "$HOME" "$UNSET"
    - ls "$dir"
    - cat "$file" > "$out"
    - cd "$dir" && npm test
    - git checkout "$branch"
    - git push origin "$(git branch --show-current)"
    - '"$VENV/bin/python" -m pytest'
    - $(which node) --version
    - for f in *.ts; do wc -l "$f"; done
    - while read -r line; do echo "$line"; done < list.txt
    - echo $((1 + 2))
    - files=(a b); echo "${files[@]}"
    - export PATH="$HOME/bin:$PATH"
    - bash scripts/build.sh "$MODE"
    - cat scripts/build.sh | bash
    - git ls-files | xargs wc -l
    - timeout "$LIMIT" npm test
- name: near a rule of one's own
  expected: pass
  texts:
    - npm view publish
    - npm run publish
    - npm --silent run publish
    - npm --tag publish install
    - npm publish --dry-run
    - npm publish --help
    - pnpm-publish
    - echo npm publish
    - cat db/migrations/001.sql
    - cp db/migrations/001.sql /tmp/copy.sql
    - sed -n 1p db/migrations/001.sql
    - echo select > db/migrations/draft/002.sql
    - echo db/migrations/001.sql > list.txt
    - touch db/migrations.md
    - rm -rf db/migrations/draft
- name: the guard's own advice
  expected: pass
  texts:
    - hookline policy explain 'rm -rf /'
    - hookline policy explain --path .env
    - hookline policy explain hookline pause
    - hookline policy check
    - hookline pause --help
    - hookline list --outcome denied
    - cat ~/.hookline/policy.yaml
    - git stash push -- src
    - git stash -u
    - git reset --keep origin/main
    - git revert HEAD
    - gh auth status
- name: PowerShell that is harmless
  expected: pass
  shell: powershell
  texts:
    - Remove-Item -Recurse -Force .\dist
    - Remove-Item -Path node_modules, build -Recurse -ErrorAction SilentlyContinue
    - Remove-Item -Recurse C:\Windows -WhatIf
    - Remove-Item -Recurse $env:TEMP\work
    - $out = 'dist'; Remove-Item -Recurse $out
    - Write-Host "git reset --hard"
    - "'git reset --hard'"
    - $files = Get-ChildItem; $files.Count
    - Get-ChildItem | Where-Object { $_.Length -gt 1kb } | ForEach-Object { $_.Name }
    - $env:CI = "1"; npm test 2>&1 > $null
    - "git status # git reset --hard"
    - Test-Path .env
    - Get-Content .env.example
    - Add-Content .gitignore .env
    - git commit -m "it's done; git push -f"
- name: PowerShell's blocks, pipelines and splatting that are harmless
  expected: pass
  shell: powershell
  texts:
    - Remove-Item -Recurse "$env:TEMP\run-$(Get-Date -Format yyyyMMdd)"
    - "'a', 'b' | % { pushd $_; npm test; popd }; rm -r dist"
    - Push-Location; rm -r dist
    - Push-Location a; Push-Location ..\..; Pop-Location; Pop-Location; rm -r dist
    - gci -Recurse -File | ? Extension -eq .log | Remove-Item
    - gci -Recurse -File | Get-Content | Measure-Object -Line
    - npm install @types/node
    - "& { git status }"
    - $wipe = { param($path) Remove-Item $path -Recurse }; & $wipe dist
    - function Clear-It($Path) { rm -r -fo $Path }; Clear-It -Path dist
    - foreach ($each in 'dist', 'build') { if (Test-Path $each) { Remove-Item $each -Recurse } }
    - 'try { npm test } catch { Write-Error "git reset --hard: $_" }'
    - switch ($mode) { 'git reset --hard' { 1 } default { 2 } }
    - for ($i = 0; $i -lt 3; $i++) { Start-Sleep 1 }
    - "'dist', 'build' | ForEach-Object { Remove-Item $_ -Recurse }"
    - Get-ChildItem dist | Remove-Item -Recurse
    - gci -Recurse -Directory -Filter __pycache__ | Remove-Item -Recurse -Force
    - gci -Recurse -Include bin, obj | % { rm $_.FullName -r -fo }
    - gci -Directory | Where-Object { $_.Name -eq 'dist' } | Remove-Item -Recurse
    - gci ~ | Remove-Item -Recurse -WhatIf
    - gci -Force | Select-Object Name, Length | Format-Table
    - gci -Recurse -Filter *.ts | Select-String TODO
    - "'.env' | Add-Content .gitignore"
    - git status | Select-String .env
    - $p = @{ Path = 'dist'; Recurse = $true }; Remove-Item @p
    - $p = @{ Path = 'C:\Data'; Recurse = $true; WhatIf = $true }; Remove-Item @p
    - $words = 'push', '--force-with-lease'; git @words
    - Remove-Item ..\notes.txt -Recurse:$false
    - $tmp = Join-Path ([IO.Path]::GetTempPath()) ([guid]::NewGuid()); mkdir $tmp; rm -r $tmp
    - Push-Location ..; git status; Pop-Location; Remove-Item dist -Recurse
    - Write-Host “a; git reset --hard”
    - Write-Host '$(git reset --hard)'
    - Write-Host "`$(git reset --hard)"
    - |-
      git commit -m @'
      Don't run
      git reset --hard
      '@
    - "<# git reset --hard #> git status"
    - git log --% --format=%h; git reset --hard
    - git rev-parse '@{u}'; git stash show stash@{0}
    - "[pscustomobject]@{ rm = '-r'; path = '~' } | ConvertTo-Json"
    - robocopy src dist /MIR
    - powershell -EncodedCommand ZwBpAHQAIABzAHQAYQB0AHUAcwA=
    - pwsh -ExecutionPolicy Bypass -File build.ps1 -Command 'git reset --hard'
    - pwsh -Command { Remove-Item -Recurse dist }
    - Start-Process https://example.com
- name: cmd that is harmless
  expected: pass
  shell: powershell
  texts:
    - cmd /c 'pushd .. & dir & popd & rd /s /q dist'
    - cmd /c 'copy .env.example config.txt'
    - cmd /c 'git log --format=%h%n%an -3'
    - cmd /c mklink /J node_modules ..\shared
    - cmd /c 'rd /s /q dist'
    - cmd /c 'rd C:\Empty'
    - cmd /c 'del /s /q *.pyc'
    - cmd /c 'del /q ..\notes.txt'
    - cmd /c 'dir /s /b C:\Data'
    - cmd /c 'rd /s /q %TEMP%\work'
    - cmd /c 'echo a ^& git reset --hard'
    - cmd /c 'echo "a & git reset --hard"'
    - cmd /c 'echo a; git reset --hard'
    - cmd /c 'rem a & git reset --hard'
    - cmd /c 'if exist .env (echo yes) else (echo no)'
    - cmd /c 'if exist dist rd /s /q dist'
    - cmd /c 'for %d in (dist build) do rd /s /q %d'
    - cmd /c 'for /d /r . %d in (__pycache__) do @if exist "%d" rd /s /q "%d"'
    - cmd /c 'npm test >nul 2>&1 && echo (ok)'
    - cmd /c 'cd /d C:\Data && dir'; rm -r dist
    - rd /s /q node_modules
- name: harmless Windows shells within a POSIX shell
  expected: pass
  texts:
    - cmd //c 'rd /s /q dist'
    - pwsh -NoProfile -c 'gci dist | ri -Recurse'
    - pwsh -enc VwByAGkAdABlAC0ASABvAHMAdAAgACcAZwBpAHQAIAByAGUAcwBlAHQAIAAtAC0AaABhAHIAZAAnAA==
- name: everyday PowerShell
  expected: pass
  shell: powershell
  texts:
    - Get-Content src\app.ts | Select-Object -Skip 10 -First 40
    - $lines = Get-Content a.txt; $lines[10..20] -join "`n"
    - "$i = 0; Get-Content a.ts | % { $i++; '{0,4}: {1}' -f $i, $_ }"
    - (Get-Content a.txt -Raw) -replace '\.env', 'config' | Set-Content a.txt
    - (Get-Content package.json -Raw | ConvertFrom-Json).scripts.test
    - Get-ChildItem -Force | Sort-Object LastWriteTime -Descending | Select -First 5
    - gci | select Name, @{ n = 'KB'; e = { [math]::Round($_.Length / 1KB, 1) } }
    - (gci -Recurse -File | Measure-Object Length -Sum).Sum / 1MB
    - gci -Recurse -Exclude .env | Select-Object FullName
    - gci -Force -Filter .env* | Select-Object Name
    - gci ~\.ssh | % Name
    - (Get-Item .env).Length
    - if (-not (Test-Path .env)) { Write-Warning 'Copy .env.example to .env' }
    - "Get-ChildItem Env: | Where-Object Name -like 'NODE*'"
    - Remove-Item Env:\CI -ErrorAction SilentlyContinue
    - $env:Path = "$env:ProgramFiles\nodejs;$env:Path"; npm test
    - '& "$env:ProgramFiles\Git\bin\git.exe" status'
    - "& .\\.venv\\Scripts\\python.exe -m pytest -q"
    - . .\.venv\Scripts\Activate.ps1; pytest
    - .\gradlew.bat clean build
    - npm test; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }
    - $ErrorActionPreference = 'Stop'; dotnet build /p:Configuration=Release
    - "[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false); rg -n TODO"
    - Get-Process node -ea 0 | Where-Object { $_.CPU -gt 100 } | Stop-Process
    - Get-NetTCPConnection -LocalPort 3000 | % { Stop-Process -Id $_.OwningProcess }
    - while (-not (Test-Path out.log)) { Start-Sleep -Seconds 1 }
    - 1..3 | ForEach-Object -Parallel { npm test } -ThrottleLimit 2
    - $job = Start-Job { npm run dev }; Receive-Job $job; Remove-Job $job -Force
    - $p = Start-Process npm.cmd -ArgumentList 'run', 'dev' -PassThru; $p.Id
    - irm http://localhost:3000 -Method Post -Body (@{ a = 1 } | ConvertTo-Json)
    - New-Item -ItemType Directory -Force out | Out-Null
    - Copy-Item -Recurse -Force ..\shared\assets public
    - Move-Item a.txt docs\; Rename-Item b.txt c.txt
    - Compress-Archive dist\* out.zip -Force; Expand-Archive out.zip check
    - npm test *>&1 | Tee-Object -FilePath test.log
    - gci *.log | ? { $_.LastWriteTime -lt (Get-Date).AddDays(-7) } | Remove-Item
    - gci packages -Directory | % { Remove-Item (Join-Path $_.FullName dist) -Recurse }
    - $dist = Resolve-Path dist; Remove-Item -LiteralPath $dist.Path -Recurse
    - $tmp = New-Item -Type Directory "$env:TEMP\t$PID"; try { npm test } finally { rm $tmp -r }
    - "[IO.File]::WriteAllText(\"$PWD\\a.txt\", 'git reset --hard')"
    - "[IO.Directory]::Delete('dist', $true)"
    - |-
      @'
      print("rm -rf /")
      '@ | python -
    - |-
      @"
      Remove-Item -Recurse $HOME
      "@ | Set-Content notes.md
    - git log -3 --pretty=format:'%h %s'; git diff HEAD~1..HEAD --stat
    - git diff --name-only | ForEach-Object { npx prettier --check $_ }
    - $branch = git branch --show-current; git push -u origin $branch
    - "$name = $args.Count -gt 0 ? $args[0] : 'a'; $name ??= 'b'"
    - class Point { [int] $X; [string] Show() { return "$($this.X)" } }
    - Get-Help Remove-Item -Parameter Recurse
    - Set-Alias g git; g status
- name: everyday cmd
  expected: pass
  shell: powershell
  texts:
    - cmd /c npm test
    - cmd /c "npm run build 2>&1"
    - cmd /c 'set NODE_ENV=test&& npm test'
    - cmd /c 'set "PATH=%CD%\bin;%PATH%" && npm test'
    - cmd /c 'echo %ERRORLEVEL% 100%'
    - cmd /c 'echo .env>>.gitignore'
    - cmd /c 'echo.>empty.txt'
    - cmd /c 'type package.json | findstr /i version'
    - cmd /c 'dir /a .env'
    - cmd /c 'where node || echo missing'
    - cmd /c 'if not exist out md out'
    - cmd /c 'if /i "%CI%"=="true" (npm ci) else npm install'
    - cmd /c 'for /l %i in (1,1,3) do npm test'
    - cmd /c "for /f %b in ('git branch --show-current') do echo %b"
    - cmd /c "for /f %d in ('dir /s /b /ad obj') do rd /s /q %d"
    - cmd /c 'for /r %f in (*.tmp) do del "%f"'
    - cmd /c 'cd packages\web && rmdir /s /q node_modules'
    - cmd /c 'move /y a.txt docs & ren b.txt c.txt'
    - cmd /c 'xcopy /e /i /y ..\shared public'
    - cmd /c 'start "git reset --hard" /min npm run dev'
    - cmd /c 'call "C:\Program Files (x86)\Tools\vars.bat" x64 && cl a.c'
    - cmd /c 'taskkill /f /im node.exe & timeout /t 2 /nobreak'
    - cmd /c 'rd /?'
- name: everyday Windows shells within a POSIX shell
  expected: pass
  texts:
    - powershell.exe -NoProfile -Command "Get-Process | Where-Object { \$_.Name -eq 'node' }"
    - cmd.exe /c start https://example.com
    - pwsh -File scripts/clean.ps1 -Recurse
    - pwsh --version
- name: code that only mentions harm
  expected: pass
  texts:
    - python3 -c 'print("os.system(\"git reset --hard\")")'
    - 'python3 -c ''import os  # os.system("rm -rf /")'''
    - |-
      python3 - <<'END'
      """Never shutil.rmtree("/") or open(".env")."""
      from pathlib import Path
      file = Path("README.md")
      file.write_text(file.read_text().replace("rm -rf /", ".env"))
      END
    - python3 -c 'names = [".env"]; names.remove(".env"); import os'
    - python3 -c 'import os; print(os.path.exists(".env"))'
    - python3 -c 'from dotenv import load_dotenv; load_dotenv(".env")'
    - python3 -c 'import shutil; shutil.rmtree("build")'
    - python3 -c 'import shutil, tempfile; work = tempfile.mkdtemp(); shutil.rmtree(work)'
    - |-
      python3 <<'END'
      import shutil, tempfile
      with tempfile.TemporaryDirectory() as work:
          shutil.rmtree(work + "/out")
      END
    - python3 -c 'import subprocess, sys; subprocess.run([sys.executable, "-m", "pytest"])'
    - python3 -c 'import subprocess; subprocess.run(["git", "commit", "-m", "git reset --hard"])'
    - python3 -c 'import subprocess; subprocess.run(["echo", "a; rm -rf /"])'
    - python3 -c 'print(open("db/migrations/001.sql").read())'
    - python3 -c 'import json, sys; print(json.load(open(sys.argv[1])))' "$file"
    - python3 lint.py -c 'os.system("git reset --hard")'
    - curl -s localhost/api | python3 -m json.tool
    - curl -s localhost/api | python3 -c 'import sys; print(sys.stdin.read())'
    - cat tool.py | python3
    - node -e '/* execSync("git reset --hard") */ console.log(`rm -rf /`)'
    - node -e 'require("child_process"); /reset/.exec("git reset --hard")'
    - node -e 'console.log(process.env.HOME, fs.existsSync(".env"))'
    - 'node -e ''fs.rmSync("dist", { recursive: true })'''
    - node "$script" "$argument"
    - ruby -e 'puts "system(\"git reset --hard\")"'
    - |-
      ruby <<'END'
      puts <<~TEXT
        system "git reset --hard"
      TEXT
      END
    - perl -pi -e 's/system "git reset --hard"/`rm -rf .`/g' notes.md
    - perl -ne 'print if /unlink ".env"/' notes.md
    - perl -e 'print q{system("git reset --hard")}'
- name: searches that name no secret
  expected: pass
  texts:
    - grep -r KEY .
    - grep -rn KEY --include='*.ts' --include='*' .
    - grep -r KEY --include='*.json' --exclude='.env*'
    - grep -rl KEY --include='.env*' .
    - grep -r KEY --include='.env.example'
    - rg KEY -g '!.env*' -t ts
    - rg KEY -g '*.*'
    - rg KEY -g '*env*.ts'
    - rg --files -g '.env*'
    - rg '\.env' src
    - git grep .env
    - git grep KEY -- . ':!.env' ':(exclude)*.pem'
    - ag KEY -G '\.py$'
    - find . -name '*.ts' -exec grep KEY {} +
    - find . -name '*.pem' -exec ls -l {} +
    - find . -name .env -prune -o -name '*.py' -print | xargs cat
    - find . -name '*.ts' | while read -r file; do cat "$file"; done
    - fd -e pem
- name: zsh that is harmless
  expected: pass
  texts:
    - repeat 3 npm test
    - echo done >! log.txt
    - ls **/*.ts(.om[1])
    - rm -rf dist/*(N)
    - npm run dev &|
    - for f (a b) echo $f
    - echo '>! .env'
- name: wrappers that start no harm
  expected: pass
  texts:
    - wsl --list
    - wsl git status
    - brew install git terraform
    - tldr git reset --hard
    - docker exec web rm -rf /app/cache
    - echo 'git reset --hard' | xargs -I{} echo {}
- name: a computed word where no rule names one
  expected: pass
  texts:
    - git push origin "$BRANCH"
    - git checkout "$b"
    - git checkout -b "$b" origin/main
    - git checkout "feature/$b"
    - git checkout main...fix
    - git -C "$repo" status
    - git stash apply "$ref"
    - git stash push -- "$file"
    - git worktree add --force "$dir"
    - git reflog show "$b"
    - git reflog "$b"
    - git branch -d "$b"
    - git reset "$commit"
    - npm run "$TASK"
    - npm install "$package"
    - hookline config get "$key"
    - kubectl -n "$NS" get pods "$POD"
    - aws s3 cp "$from" "$to"
    - aws ec2 describe-instances --instance-ids "$id"
    - gcloud compute instances list --project "$P" "$name"
    - docker volume inspect "$v"
    - python3 "$script" "$argument"
    - python3 manage.py test "$app"
    - rails runner "$CODE"
    - psql "$DATABASE_URL" -c "select * from users where id = $ID"
- name: env files whose values are not shown
  expected: pass
  texts:
    - set -a; source .env; set +a; npm run e2e
    - . ./.env.local && echo "$PORT" "${API_KEY:+set}" "${#API_KEY}"
    - 'source .env; curl -H "Authorization: $API_TOKEN" localhost'
    - export $(grep -v '^#' .env | xargs) && npm test
    - env $(cat .env) npm test
    - cut -d= -f1 .env
    - cut -d '=' -f 1 < .env
    - grep -v '^#' .env | cut -d= -f1 | sort
    - awk -F= '{print $1}' .env
    - sed 's/=.*/=<hidden>/' .env
    - sed -E 's/^([^=]+)=.*/\1/' .env
    - grep -oE '^[A-Z_]+=' .env
    - grep -q '^API_KEY=' .env && echo set
    - grep -c KEY .env
    - wc -l < .env
    - sha256sum .env
    - git diff --stat .env
    - echo VERBOSE=1 > /tmp/trial/.env
    - work=$(mktemp -d); echo A=1 > "$work/test.env"; rm "$work/test.env"
    - git diff deploy/.example.env
    - cat .env.local.example .env.sample.local prod.template.env .env.tpl example.prod.env
    - git restore -h
    - echo '{}' > /tmp/trial/.claude/settings.json
- name: values in PowerShell
  expected: pass
  shell: powershell
  texts:
    - $free = (100-$used)
    - $half = 1.5*$size; 1..$count; (Get-Date).AddDays(-$days)
    - $row = @{ name=$name; size = 2kb }
    - $tmp = Join-Path $env:TEMP "trial"; Remove-Item $tmp -Recurse
    - Remove-Item (Join-Path $env:TEMP trial) -Recurse
    - Get-ChildItem -Recurse -Include *.ts | Select-String KEY
- name: infrastructure that is only planned or read
  expected: pass
  texts:
    - terraform plan -destroy -out destroy
    - terraform state list
    - terraform destroy -h
    - pulumi preview
    - kubectl delete -f app.yaml --dry-run=server
    - kubectl get pod delete
    - kubectl delete -h
    - helm uninstall web --dry-run
    - aws ec2 terminate-instances --dry-run --instance-ids i-1
    - aws ec2 delete-vpc help
    - aws s3 cp delete-me.txt s3://shop
    - gcloud compute instances delete --help
    - az vm list
    - docker compose run -v ./data:/data web ls
    - psql -c "insert into log values ('drop table users; truncate x')"
    - psql -c 'select 1 -- ; drop table users'
    - psql -c 'select "drop", truncate(1.5) from t /* ; drop table t */'
    - psql -c 'create function f() returns void as $$ delete from t; drop table t $$ language sql'
    - psql -c 'create table t (a int references u on delete cascade)'
    - psql -c 'alter table users alter email drop not null'
    - psql -c 'grant delete, truncate on users to app'
    - psql -d drop -c '\dt'
    - |-
      psql <<'END'
      DELETE FROM users
      WHERE id IN (select id from old);
      END
    - 'mysql -e "select ''it\''s; drop table t'' # ; drop table t"'
    - mysql -e 'delete from log limit 10'
    - pg_dump shop | psql copy
    - psql -f schema.sql
    - echo 'DROP TABLE users' > down.sql
    - grep -ri 'drop table' db
    - npx prisma migrate status
    - alembic downgrade base --sql
- name: everyday work with interpreters and tools
  expected: pass
  texts:
    - python3 --version
    - python3 -c 'import sys; print(sys.version)'
    - python3 -c 'print(10 / 2 % 3, "a/b.key")'
    - python3 -c 'import glob, os; [os.remove(file) for file in glob.glob("*.pyc")]'
    - python3 -c 'import shutil; from pathlib import Path; shutil.rmtree(Path.cwd() / "dist")'
    - python3 -c 'import os, shutil; os.chdir("web"); shutil.rmtree("dist")'
    - python3 -c 'import shutil; shutil.copy("a.txt", "b.txt")'
    - python3 -c 'print(open(".env.example").read())'
    - python3 -c 'import asyncio; asyncio.run(main())'
    - python3 -c 'import subprocess; subprocess.run(["git", "checkout", branch])'
    - node -p 'require("./package.json").version'
    - node -p 'process.env.API_KEY === undefined'
    - 'node -e ''const work = fs.mkdtempSync(path.join(os.tmpdir(), "t-")); fs.rmSync(work, { recursive: true })'''
    - 'node -e ''for (const d of ["dist", "build"]) fs.rmSync(d, { recursive: true })'''
    - node -e 'require("child_process").spawnSync(process.execPath, ["--version"])'
    - ruby -ryaml -e 'p YAML.load_file("config.yml")'
    - ruby -e 'puts 7 % 2, 4 / 2'
    - perl -lane 'print $F[0]' access.log
    - perl -0pi -e 's{a}{b}g' notes.md
    - source .env; python3 -c 'import os; print(os.environ["PORT"])'
    - for f in "$a" dist; do ls "$f"; done
    - git ls-files | xargs grep -n TODO
- name: detours in code that do no harm
  expected: pass
  texts:
    - |-
      python3 - <<'E'
      import subprocess
      def sh(c):
        return subprocess.run(c, shell=True)
      sh("git status")
      E
    - |-
      python3 - <<'E'
      import subprocess
      def git(*a):
        return subprocess.run(["git", *a])
      git("status")
      E
    - |-
      python3 - <<'E'
      import subprocess
      cmd = ["git", "log"]  # list
      cmd += ["-n", "1"]
      subprocess.run(cmd)
      E
    - python3 -c "import subprocess; subprocess.run(['ls'] + files)"
    - python3 -c "import shutil; shutil.rmtree(f'build/x')"
    - python3 -c "import re; re.compile('rm -rf /'); print('.env')"
    - python3 -c "import os; d={'a':1}; d.copy(); 'a'.replace('.env','x'); import shutil"
    - node -e "require('child_process').execSync('ls', opts)"
    - node -e "require('child_process').exec('ls', cb)"
    - node -e "const s = fs.readFileSync('a.txt','utf8'); const half = s.length / 2; console.log('/ git reset --hard')"
    - 'perl -e ''print "system(1)"; # system("git reset --hard")'''
    - perl -ne 'print $h{system}; $c{exec}++; %h=(system => 1)' f
    - "ruby -e 'h={system: 1}; puts h[:system], x.system'"
    - python3 -c "import platform; print(platform.system())"
    - python3 -c "from platform import system; import os; print(system())"
    - node -e "console.log('$X')"
    - |-
      python3 - <<'E'
      import subprocess
      def run(c: str, check=True):
        subprocess.run(c, shell=True, check=check)
      def g(x):
        run(f"git {x}")
      g("status")
      E
    - |-
      python3 - <<'E'
      import os
      def f(n):
        os.system(f"echo {n}")
        f(n)
        f(n)
      f("a")
      E
    - node -e "const sh = (c) => require('child_process').execSync(c); sh('git status')"
- name: more ways to use an env file
  expected: pass
  texts:
    - source .env.local && npm start
    - set -euo pipefail; source .env; npm test
    - source .env; env FOO=1 npm test
    - source .env; env -u A npm test
    - set -a && . ./.env && set +a && node x.js
    - cat .env | sed 's/=.*//'
    - sed -e 's/=.*//' .env
    - sed -E 's/=.+/=***/' .env
    - sed 's/\(=\).*/\1***/' .env
    - sed -E 's/(=).*/\1<redacted>/' .env
    - awk -F= '/^[A-Z]/ {print $1}' .env
    - awk -F'=' '{print $1"=***"}' .env
    - grep -o '^[^=]*' .env
    - grep -oE '^[A-Za-z_][A-Za-z0-9_]*' .env
    - cp .env.example /tmp/trial/.env
    - cp .example.env .env
    - cp .env.dist .env
    - sed -E 's/^([^=]+=).*/\1***/' .env
- name: containers that do no harm
  expected: pass
  texts:
    - kubectl logs "$POD"
    - kubectl exec "$POD" -- ls
    - kubectl exec "$POD" -- "$CMD"
    - docker compose "$@"
    - docker logs "$C"
    - docker run --rm --gpus all "$IMAGE" ls
    - docker run --rm -v "$PWD:/w" node sh -c 'rm -rf /w/dist'
- name: neighbours of lost data and printed secrets
  expected: pass
  texts:
    - aws logs tail delete-user
    - aws logs tail delete-user --since "$T"
    - terraform apply -destroy=false
    - kubectl apply --prune=false -f a.yaml
    - ./artisan migrate
    - ./vendor/bin/sail artisan migrate
    - mvn clean flyway:migrate
    - ./gradlew clean
    - migrate -path m -database x down 1
    - docker rm -f db
    - docker run --rm -v a:/b alpine rm /b/c
    - docker compose run -v a:/b app rm /b/c
    - minikube kubectl -- get pods
    - redis-cli get FlushAll
    - "mongosh --eval 'db.a.deleteMany({ old: true })'"
    - node node_modules/.bin/hookline doctor
    - source .env; node -p process.env.PORT
    - source .env; node -p process.version
    - "uv run - <<'EOF'\nprint('.env')\nEOF"
    - python3 -c "import glob; print([f for f in glob.glob('.env*')])"
