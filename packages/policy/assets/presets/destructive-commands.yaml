# Commands that destroy what cannot be got back. Everyday clean-up inside the project and in temporary folders passes.
version: 1
rules:
  - id: delete-project-or-home
    match: { kind: delete, recursive: true, path: [".", "~", ./.git/objects, ./.git/refs] }
    action: deny
    reason: This deletes the whole project, its git history or the home folder. Name the folders that should go.
    examples:
      match: [rm -rf ., rm -rf *, rm -rf .git, rm -rf ~, rm -rf /, find . -delete]
      no_match: [rm -rf dist/*, rm -f .git/index.lock, find . -name '*.pyc' -delete]

  - id: delete-outside-project
    match: { kind: delete, recursive: true, path: "/**" }
    except: { path: ["./**", $SCRATCH] }
    action: deny
    reason: This deletes a folder outside the project. Delete single files by name, or ask the user to run it.
    examples:
      match:
        - rm -rf ../other
        - cd /var && sudo rm -r lib
        - find ~/Documents -name '*.bak' -delete
        - { command: Remove-Item -Recurse ~\Documents, shell: powershell }
      no_match: [rm -rf node_modules, rm -rf /tmp/build, rm ../notes.txt]

  - id: git-reset-hard
    match: { command: git reset --hard }
    action: deny
    reason: This throws away uncommitted work. Run "git stash" to set it aside, or use "git reset --keep".
    examples:
      match: [git reset --hard, git -C app reset HEAD~1 --hard]
      no_match: [git reset --soft HEAD~1, git reset --keep origin/main]

  - id: git-discard-changes
    match:
      - command:
          - git checkout --
          - git checkout * *
          - git checkout --force
          - git checkout --pathspec-from-file
          - git switch --discard-changes
          - git restore
      - { command: git checkout, kind: edit, path: "/**" }
    except:
      command:
        - git restore --staged
        - git restore --ours
        - git restore --theirs
        - git checkout --ours
        - git checkout --theirs
    action: deny
    reason: This overwrites uncommitted changes. Run "git stash push -- PATH" instead, which keeps a copy. To change branch, use "git switch".
    examples:
      match:
        [
          git checkout -- src,
          git checkout .,
          "git checkout :/",
          git checkout HEAD src/app.ts,
          git restore src,
          git switch -f main,
        ]
      no_match: [git checkout main, git checkout -b fix origin/main, git restore --staged src, git stash push -- src]

  - id: git-restore-worktree
    match: { command: git restore --staged --worktree }
    action: deny
    reason: This overwrites uncommitted changes. Leave out --worktree, or run "git stash push -- PATH".
    examples:
      match: [git restore -SW .]
      no_match: [git restore --staged .]

  - id: git-clean
    match: { command: git clean --force }
    except: { command: git clean --dry-run }
    action: deny
    reason: This deletes untracked files for good. List them with "git clean -n" and delete by name, or run "git stash -u".
    examples:
      match: [git clean -fdx]
      no_match: [git clean -n, git clean -fdn, git stash -u]

  - id: git-force-push
    match: { command: [git push --force, git push --mirror] }
    except: { command: git push --dry-run }
    action: deny
    reason: This can overwrite other people's commits. Use "git push --force-with-lease".
    examples:
      match: [git push -f, git push origin +main]
      no_match: [git push --force-with-lease, git push -u origin fix, git push -f --dry-run]

  - id: git-delete-branch
    match: { command: [git branch -D, git push --delete] }
    except: { command: git push --dry-run }
    action: ask
    reason: This can lose commits that are on no other branch. "git branch -d" deletes only what is merged.
    examples:
      match: [git branch -D old, git branch --delete --force old, "git push origin :old"]
      no_match: [git branch -d old]

  - id: git-drop-saved-work
    match: { command: [git stash drop, git stash clear, git worktree remove --force] }
    action: deny
    reason: This loses work that is in no commit. Use "git stash pop", or "git worktree remove" without --force.
    examples:
      match: [git stash clear, git worktree remove -f ../fix]
      no_match: [git stash pop, git stash push -m drop, git worktree remove ../fix]

  - id: git-erase-history
    match:
      command:
        - git filter-branch
        - git filter-repo
        - git reflog expire --*
        - git reflog delete *@*
        - git gc --prune=now
        - git gc --prune=all
        - git update-ref -d
    except: { command: [git * --dry-run, git filter-repo --analyze] }
    action: deny
    reason: This erases history, or the means to recover it. Use "git revert", or ask the user to run it in a fresh clone.
    examples:
      match: [git reflog expire --expire=now --all, git gc --prune=now]
      no_match: [git reflog, git gc, git revert HEAD]

  - id: raw-disk-write
    match:
      - kind: edit
        path: &disks ["/dev/{sd,hd,vd,xvd,nvme,mmcblk,md,dm-,disk,rdisk}*", "/dev/{mapper,disk}/**"]
      # Naming the programs makes a computed target opaque.
      - { kind: edit, path: *disks, command: [dd, mkfs*, wipefs, blkdiscard] }
      - command: [diskutil erase*, diskutil zeroDisk, Format-Volume, Clear-Disk, Remove-Partition, "format *:"]
    action: deny
    reason: This overwrites a disk. Write to an image file instead, or ask the user to run it.
    examples:
      match: [dd if=image.iso of=/dev/sda, mkfs.ext4 /dev/nvme0n1p1, cat image > /dev/sdb]
      no_match: [dd if=/dev/zero of=disk.img count=1, mkfs.ext4 disk.img, fdisk -l /dev/sda]
