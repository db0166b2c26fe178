import type { ReactNode } from "react";
import { PADLOCK } from "../../canvas/drawNetwork";

const neuron = (extra?: string) => (
  <>
    <circle r="7" fill="var(--surface)" />
    {extra && <path d={extra} stroke="var(--muted)" />}
  </>
);

const arrow = (colour: string, dashes?: string) => (
  <g stroke={`var(--${colour})`} strokeWidth="2" opacity={dashes ? 0.6 : 1}>
    <path d="M-14 0H8" strokeDasharray={dashes} />
    <path d="M14 0 7-3.5v7z" fill={`var(--${colour})`} stroke="none" />
  </g>
);

const SYMBOLS: Record<string, ReactNode> = {
  Sensor: <rect x="-7" y="-7" width="14" height="14" rx="2" fill="var(--sensor)" />,
  Motor: <path d="M-8 0-4-7h8l4 7-4 7h-8z" fill="var(--motor)" />,
  "Other neuron": neuron(),
  "Input of its module": neuron("M-9-4.5A10 10 0 0 1 9-4.5"),
  "Output of its module": neuron("M-9 4.5A10 10 0 0 0 9 4.5"),
  "Copy of a master": <circle r="7" stroke="var(--muted)" strokeDasharray="3 2.5" />,
  "Positive weight": arrow("positive"),
  "Negative weight": arrow("negative"),
  "Weight set by the mask": arrow("positive", "5 3"),
  "Disabled synapse": arrow("muted", "2 1.5"),
  "Protected value": <path d={PADLOCK} fill="var(--muted)" fillRule="evenodd" stroke="none" />,
};

export const Legend = () => (
  <>
    <p className="section muted">Select something to see what determines it, and to change it.</p>
    <div className="section">
      <h3>Symbols</h3>
      {Object.entries(SYMBOLS).map(([meaning, symbol]) => (
        <p key={meaning} className="row">
          <svg
            width="32"
            height="22"
            viewBox="-16 -11 32 22"
            fill="none"
            stroke="var(--text)"
            strokeWidth="1.2"
            aria-hidden="true"
          >
            {symbol}
          </svg>
          {meaning}
        </p>
      ))}
    </div>
  </>
);
