import { X } from "lucide-react";
import { useEffect } from "react";
import { useStudio } from "../store";
import { stopPicking, useView } from "../view";

const GOOD_NEWS_MS = 12_000;
const dismiss = () => useStudio.setState({ notice: null });

/** What the studio is waiting for, or else what has just happened. */
export function Notice() {
  const notice = useStudio((state) => state.notice);
  const picking = useView((view) => view.picking);
  useEffect(() => {
    if (!notice || notice.error) return;
    const timer = setTimeout(dismiss, GOOD_NEWS_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice && !picking) return null;
  const isError = !picking && notice?.error;
  return (
    <div
      className={`notice floating ${picking ? "asking" : isError ? "bad" : ""}`}
      role={isError ? "alert" : "status"}
    >
      <span>{picking?.prompt ?? notice?.text}</span>
      <button
        type="button"
        className="quiet icon"
        title="Dismiss (Esc)"
        onClick={picking ? stopPicking : dismiss}
      >
        <X size={15} />
      </button>
    </div>
  );
}
