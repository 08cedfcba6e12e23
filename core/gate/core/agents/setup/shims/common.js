import { spawn } from "node:child_process";

// Resolves to gate's reply. Anything but a clean answer is a refusal.
function tell(payload) {
  return new Promise((resolve) => {
    const child = spawn("/bin/sh", ["-c", COMMAND], { cwd: "/" });
    const output = [];
    const errors = [];
    const finish = (reply) => {
      clearTimeout(timer);
      resolve(reply);
    };
    const refuse = (reason) => finish({ verdict: "deny", reason });
    const timer = setTimeout(() => {
      child.kill("SIGKILL");
      refuse(`gate gave no answer in ${TIMEOUT_SECONDS} s.`);
    }, TIMEOUT_SECONDS * 1000);
    child.on("error", (error) => refuse(`gate could not be run: ${error.message}`));
    child.on("close", (status) => {
      if (status !== 0) return refuse(Buffer.concat(errors).toString().trim() || "gate failed.");
      try {
        finish(JSON.parse(Buffer.concat(output).toString().trim() || "{}"));
      } catch {
        refuse("gate's answer could not be read.");
      }
    });
    child.stdout.on("data", (chunk) => output.push(chunk));
    child.stderr.on("data", (chunk) => errors.push(chunk));
    child.stdin.on("error", () => {}); // The exit status tells what happened.
    child.stdin.end(JSON.stringify(payload));
  });
}
