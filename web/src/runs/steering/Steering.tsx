/** The right side: what can be changed, or the individual that is looked at. */

import { useState } from "react";
import { route, useAsked } from "../asking";
import { useRun } from "../following";
import { Tabs } from "../Tabs";
import { Individual } from "../table/Individual";
import type { Setting } from "../types";
import { Fitness } from "./Fitness";
import { MaskEdits } from "./MaskEdits";
import { Newcomer } from "./Newcomer";
import { Outbox } from "./Outbox";
import { SettingRow, Settings } from "./Settings";

const TOPICS = ["Settings", "Fitness", "Mask", "Population"] as const;

/** Changes whenever what can be steered may have. */
const useRevision = () =>
  useRun(({ story, messages }) => {
    if (!story) return null;
    const { log, figures } = story;
    return `${log.length} ${log.at(-1)?.pending} ${messages.length} ${!figures.best.length}`;
  });

function Topics({ run }: { run: string }) {
  const [topic, setTopic] = useState<(typeof TOPICS)[number]>("Settings");
  const revision = useRevision();
  const asked = useAsked<Setting[]>(revision && route("runs/settings", { run }), revision);
  const settings = asked.answer ?? [];
  return (
    <>
      <div className="heading row">
        <Tabs names={TOPICS} shown={topic} show={setTopic} />
      </div>
      <div className="panel grow" role="tabpanel" aria-label={topic}>
        {asked.error && <p className="section error">{asked.error}</p>}
        {topic === "Settings" && <Settings settings={settings} />}
        {topic === "Fitness" && (
          <Fitness run={run} revision={revision}>
            {settings
              .filter(({ group }) => group === "Fitness")
              .map((setting) => (
                <SettingRow key={setting.name} setting={setting} />
              ))}
          </Fitness>
        )}
        {topic === "Mask" && revision && <MaskEdits run={run} revision={revision} />}
        {topic === "Population" && <Newcomer />}
      </div>
    </>
  );
}

export function Steering({ run }: { run: string }) {
  const generation = useRun((shown) => shown.generation);
  const number = useRun((shown) => shown.individual);
  const isLooking = generation !== null && number !== null;
  return (
    <aside className="steering column" aria-label="Steering">
      {isLooking && <Individual key={`${generation} ${number}`} {...{ run, generation, number }} />}
      <div className="column grow" hidden={isLooking}>
        <Topics run={run} />
      </div>
      <Outbox run={run} />
    </aside>
  );
}
