name: Prepare
description: Gives a bare Debian the one tool that the scripts do not install for themselves.

runs:
  using: composite
  steps:
    - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates curl
      shell: bash
    - uses: mamba-org/setup-micromamba@v2
      with:
        micromamba-binary-path: /usr/local/bin/micromamba
        init-shell: none
