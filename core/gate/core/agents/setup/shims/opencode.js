// `parentOf` resolves to the id of the session that started a sub-agent's.
function reporter(cwd, parentOf) {
  const parents = new Map();
  const briefings = new Map();
  const report = async (event, id, fields) => {
    if (!parents.has(id)) parents.set(id, await parentOf(id));
    const parent = parents.get(id);
    return tell({ event, session_id: parent ?? id, agent_id: parent && id, cwd, ...fields });
  };
  const call = (id, tool, input) => ({ tool_use_id: id, tool_name: tool, tool_input: input });
  return {
    briefing(session) {
      if (!briefings.has(session)) briefings.set(session, report("start", session));
      return briefings.get(session).then((reply) => reply.context);
    },
    prompt: (session, prompt) => report("prompt", session, { prompt }),
    async before(session, id, tool, input) {
      const { verdict, reason } = await report("decision", session, call(id, tool, input));
      if (verdict === "deny") throw new Error(reason);
    },
    after: (session, id, tool, input, result) => report("outcome", session, { ...call(id, tool, input), ...result }),
  };
}

// OpenCode 1
async function server({ directory, client }) {
  const gate = reporter(directory, async (id) => (await client.session.get({ path: { id } })).data?.parentID);
  return {
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      const lines = sessionID && (await gate.briefing(sessionID));
      if (lines) system.push(lines);
    },
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      await gate.prompt(sessionID, typed.map((part) => part.text).join("\n"));
    },
    "tool.execute.before": ({ sessionID, callID, tool }, { args }) => gate.before(sessionID, callID, tool, args),
    "tool.execute.after": async ({ sessionID, callID, tool, args }, result) => {
      const output = result?.output ?? result?.content;
      await gate.after(sessionID, callID, tool, args, { output, failed: Boolean(result?.metadata?.exit) });
    },
  };
}

// OpenCode 2
async function setup(ctx) {
  const gate = reporter(ctx.location.directory, async (sessionID) => (await ctx.session.get({ sessionID })).parentID);
  await ctx.tool.hook("execute.before", ({ sessionID, id, tool, input }) => gate.before(sessionID, id, tool, input));
  await ctx.tool.hook("execute.after", async ({ sessionID, id, tool, input, status, result }) => {
    await gate.after(sessionID, id, tool, input, { output: result?.content, failed: status === "error" });
  });
  await ctx.session.hook("prompt", async ({ sessionID, prompt }) => {
    await gate.prompt(sessionID, prompt.text);
  });
  await ctx.session.hook("context", async ({ sessionID, system }) => {
    const text = await gate.briefing(sessionID);
    if (text) system.push({ type: "text", text });
  });
}

export default { id: "gate", server, setup };
