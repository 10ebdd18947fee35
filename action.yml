name: Checkpoint gate
description: Runs your agent against local twins of the services it calls, and ships or blocks the build.
branding:
  icon: check-circle
  color: green

inputs:
  target:
    description: A scenario file or folder. By default the project's, which is scenarios/.
  command:
    description: How to start the agent. By default [agent] command in checkpoint.toml.
  runs:
    description: A fixed number of runs of each scenario. Without it, checkpoint.toml decides, and may be adaptive.
  pass-threshold:
    description: Passes a run at this score, though some criteria fail. Without it, checkpoint.toml decides, and by default every criterion must pass.
  allow-conditional:
    description: Whether CONDITIONAL lets the job pass.
    default: "false"
  strict:
    description: Overrules allow-conditional.
    default: "false"
  certificate:
    description: Where to write a signed certificate.
  junit:
    description: Where to write JUnit XML.
  model:
    description: The model that judges.
  name:
    description: What reports call the agent.
  isolation:
    description: How egress is enforced. Without it, checkpoint.toml decides, and by default the strongest means that works.
  working-directory:
    description: The project's folder.
    default: .
  python-version:
    description: A Python to set up for the agent.
  version:
    description: The version of Checkpoint that you expect. The ref in `uses` chooses it, so another gives a warning.

outputs:
  verdict:
    description: SHIP, CONDITIONAL, INCONCLUSIVE, BLOCK or ERROR.
    value: ${{ steps.gate.outputs.verdict }}
  isolation:
    description: What held the agent, such as kernel or landlock. Empty if no agent ran.
    value: ${{ steps.gate.outputs.isolation }}

runs:
  using: composite
  steps:
    - if: inputs.python-version != ''
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
    - name: Build Checkpoint
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build
    # Ubuntu withholds namespaces. A runner of your own is left as it is.
    - name: Allow kernel isolation
      if: runner.os == 'Linux' && runner.environment == 'github-hosted'
      shell: bash
      run: sudo -n sysctl -w kernel.apparmor_restrict_unprivileged_userns=0 || echo "Namespaces stay as they were."
    - id: gate
      name: Gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CHECKPOINT_ACTION_INPUTS: ${{ toJSON(inputs) }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
