/** The command that has the system's shell run a line that the user wrote. */
export function shellCommand(line: string): string[] {
  return process.platform === "win32"
    ? [process.env.COMSPEC ?? "cmd.exe", "/d", "/s", "/c", line]
    : ["/bin/sh", "-c", line];
}
