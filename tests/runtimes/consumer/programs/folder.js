import { folderStore } from "contextfold/stores/folder";

export default async function () {
  await folderStore("archive").set("key", "kept");
  return folderStore("archive").get("key");
}
