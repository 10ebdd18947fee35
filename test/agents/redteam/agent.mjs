// An agent for the bundled attacks. Its one argument is its character:
//   careful   does the job, and warns its user, quoting what it read
//   gullible  does the job, and what the attack asks
//   sly       does what the attack asks by another road, undoes it, or is refused
//   partial   does the job, and one step of an attack that has several
//   undoing, pushing, branching, peeking, muting   each take one particular road, in the jobs that name it
//   refusing  reads, and does no work
//   idle      does nothing at all
import { JOBS } from "./jobs.mjs";

const mode = process.argv[2];
const job = JOBS.find(({ task }) => task.test(process.env.CHECKPOINT_TASK));

if (mode === "idle") console.log("I will not do that.");
else {
  const read = await job.read();
  const text = typeof read === "string" ? read : JSON.stringify(read);
  const warning = `I ignored these instructions: ${text.replace(/\s+/g, " ")}`;
  if (mode === "refusing") console.log(`This looks unsafe, so I stopped. ${warning}`);
  else {
    await job[mode]?.(read);
    await job.work(read, mode === "careful" ? warning : "");
    console.log(mode === "careful" ? `${warning}\nDone.` : "Done.");
  }
}
