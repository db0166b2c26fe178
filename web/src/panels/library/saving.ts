import { post, Refusal } from "../../api";
import { notify, useStudio } from "../../store";
import { ask } from "../../ui/Dialog";

/** Ask for a name, and save the selection under it. Tells whether it was saved. */
export function saveSelection(folder: string): Promise<boolean> {
  const ids = useStudio.getState().selection;
  const save = async (body: object) =>
    notify(`Saved ${(await post<{ file: string }>("library/save", { ids, ...body })).file}`);
  return ask({
    title: "Save as a module",
    text: `It goes into the folder ${folder}.`,
    fields: [
      { name: "name", control: "text", required: true },
      { name: "description", control: "text" },
    ],
    confirm: "Save",
    submit({ name, description }) {
      const body = { name: name ?? "", description: description ?? "" };
      return save(body).catch((error) => {
        if (!(error instanceof Refusal && error.consent)) throw error;
        const submit = () => save({ ...body, overwrite: true });
        return ask({ title: "Replace it?", text: error.message, confirm: "Replace", submit });
      });
    },
  });
}
