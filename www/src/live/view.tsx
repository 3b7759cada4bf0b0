import type { ArchiveEntry } from "contextfold";
import { useEffect, useReducer, useRef, useState } from "preact/hooks";
import { Switch } from "../ui/fields.tsx";
import { Card, Empty, Problem } from "../ui/parts.tsx";
import { Original, Rows } from "../ui/rows.tsx";
import { Chat } from "./chat.ts";
import { Connect } from "./connect.tsx";
import { Gauge } from "./gauge.tsx";
import { Log } from "./log.tsx";
import type { Connection } from "./models.ts";

export function LiveView() {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [chat, setChat] = useState(() => new Chat(redraw));
  const [shown, setShown] = useState<"chat" | "request">("chat");
  const [entry, setEntry] = useState<ArchiveEntry>();
  const { connection, context, last, isBusy, isScripted } = chat;

  async function connect(next: Connection) {
    // A script cannot join a real conversation, nor a real model a script's.
    const target = next.cue || isScripted ? new Chat(redraw) : chat;
    await target.connect(next);
    setChat(target);
  }

  async function startOver() {
    const fresh = new Chat(redraw);
    if (connection && !isScripted) await fresh.connect(connection);
    chat.close();
    setChat(fresh);
  }

  const actions = (
    <div class="buttons">
      <button type="button" disabled={!last || isBusy} onClick={() => chat.compact()}>
        Compact now
      </button>
      <button type="button" disabled={chat.log.length === 0} onClick={startOver}>
        Start over
      </button>
    </div>
  );
  const views = (
    <Switch
      label="Show"
      value={shown}
      options={[
        ["chat", "Chat"],
        ["request", "What the model got"],
      ]}
      onChange={setShown}
    />
  );
  return (
    <div class="view">
      <aside>
        <Connect connection={connection} onConnect={connect} onDisconnect={() => chat.close()} />
      </aside>
      <div class="content live">
        <Card title="Context" aside={actions}>
          <Gauge explanation={last?.explanation} />
        </Card>
        <Card title="Agent" aside={last && views}>
          {last && shown === "request" ? (
            <Rows rows={last.rows} onOpen={setEntry} />
          ) : chat.log.length > 0 ? (
            <Log items={chat.log} isBusy={isBusy} />
          ) : (
            <Welcome connection={connection} />
          )}
          <Problem text={chat.problem} />
          <Composer chat={chat} />
        </Card>
      </div>
      {entry && context && <Original entry={entry} restore={context.restore} onClose={() => setEntry(undefined)} />}
    </div>
  );
}

function Welcome({ connection }: { connection: Connection | undefined }) {
  if (!connection)
    return (
      <Empty title="Connect a model to begin">No key at hand? “Try a script” plays the sample session here.</Empty>
    );
  if (connection.cue) return <Empty title="The script is ready">Send its first message, and watch the gauge.</Empty>;
  return (
    <Empty title="Say something">
      {connection.hasTools && "The agent works on an invented billing service. Try “Why is reconciliation a cent off?”"}
    </Empty>
  );
}

function Composer({ chat }: { chat: Chat }) {
  const [draft, setDraft] = useState("");
  const { connection, isBusy, isUnanswered } = chat;
  const cue = connection?.cue;
  const text = cue ? (!isUnanswered && cue(chat.history)) || "" : draft;
  const canSend = connection && !isBusy && (text.trim() !== "" || isUnanswered);
  // Connect, Send and Stop each give way to another control, so the keyboard's place moves here.
  const box = useRef<HTMLTextAreaElement>(null);
  const focus = () => box.current?.focus();
  useEffect(focus, [chat.context]);
  const stop = () => {
    chat.stop();
    focus();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (!canSend) return;
    chat.send(text.trim());
    setDraft("");
    focus();
  };
  return (
    <form class="composer" onSubmit={submit}>
      <textarea
        ref={box}
        aria-label="Message"
        rows={2}
        value={text}
        placeholder={cue ? `The script is ${isUnanswered ? "under way" : "over"}.` : "Message the agent"}
        disabled={!connection}
        readOnly={Boolean(cue)}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
      />
      {isBusy ? (
        <button key="stop" type="button" onClick={stop}>
          Stop
        </button>
      ) : (
        <button key="send" type="submit" class="primary" disabled={!canSend}>
          {isUnanswered && !text.trim() ? "Continue" : "Send"}
        </button>
      )}
    </form>
  );
}
