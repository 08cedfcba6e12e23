export default function (pi) {
  // In RPC mode hasUI is true, but a program gives the answers.
  const attended = (ctx) => (ctx.mode ? ctx.mode === "tui" : ctx.hasUI && !process.argv.includes("rpc"));
  const report = (event, ctx, fields) =>
    tell({ event, session_id: ctx.sessionManager.getSessionId(), cwd: ctx.cwd, attended: attended(ctx), ...fields });
  const call = (event) => ({ tool_use_id: event.toolCallId, tool_name: event.toolName, tool_input: event.input });
  let briefing;

  pi.on("session_start", async (_event, ctx) => {
    briefing = (await report("start", ctx)).context;
  });

  pi.on("before_agent_start", () => {
    const content = briefing;
    briefing = undefined;
    return content ? { message: { customType: "gate", content, display: true } } : undefined;
  });

  pi.on("input", async (event, ctx) => {
    if (event.source === "interactive") await report("prompt", ctx, { prompt: event.text });
  });

  pi.on("tool_call", async (event, ctx) => {
    const { verdict, reason, notice } = await report("decision", ctx, call(event));
    if (notice && ctx.hasUI) ctx.ui.notify(notice, "warning");
    if (verdict === "deny") return { block: true, reason };
    if (verdict !== "ask") return undefined;
    const shown = JSON.stringify(event.input.command ?? event.input.path); // Control characters stay inert.
    if (await ctx.ui.confirm("gate: run this?", `${shown}\n\n${reason}`)) return undefined;
    return { block: true, reason: `The person said no. ${reason}` };
  });

  pi.on("tool_result", async (event, ctx) => {
    const output = event.content.map((part) => part.text);
    await report("outcome", ctx, { ...call(event), output, failed: event.isError });
  });
}
