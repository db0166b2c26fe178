import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef } from "react";

const TONES = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--series-4)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--negative)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  {
    tag: [tags.definition(tags.className), tags.function(tags.definition(tags.variableName))],
    color: "var(--positive)",
  },
]);

interface CodeEditorProps {
  /** Read once. For another text, mount it anew. */
  text: string;
  onChange: (text: string) => void;
  onSubmit: () => void;
}

export default function CodeEditor({ text, onChange, onSubmit }: CodeEditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const changed = useEffectEvent(onChange);
  const submit = useEffectEvent(() => {
    onSubmit();
    return true;
  });
  const first = useRef(text);
  useEffect(() => {
    const submitting = ["Mod-Enter", "Mod-s"].map((key) => ({ key, run: submit }));
    const firstClass = Math.max(0, first.current.search(/^class /m));
    const view = new EditorView({
      parent: host.current as HTMLElement,
      doc: first.current,
      selection: { anchor: firstClass },
      scrollTo: EditorView.scrollIntoView(firstClass, { y: "start", yMargin: 30 }),
      extensions: [
        [lineNumbers(), highlightActiveLine(), history(), bracketMatching(), indentOnInput()],
        [python(), indentUnit.of("    "), syntaxHighlighting(TONES)],
        keymap.of([...submitting, indentWithTab, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "Code" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) changed(state.doc.toString());
        }),
      ],
    });
    view.focus();
    return () => view.destroy();
  }, []);
  return <div ref={host} className="code" />;
}
