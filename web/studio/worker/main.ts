// The studio's worker, whose one message brings its two ports.
import { connect, serve } from "../../src/rpc.js";
import type { StudioPageService } from "./client.js";
import { Jobs } from "./jobs.js";

addEventListener("message", ({ ports: [forJobs, forPage] }) => {
    if (forJobs && forPage) serve(forJobs, new Jobs(connect(forPage) as StudioPageService));
});
