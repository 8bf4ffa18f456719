// Notifications that quote a project's files.
import * as vscode from "vscode";

/** A notification is one line, in which [text](target) would become a link. */
export function asNotification(text: string): string {
  return text.replaceAll(/\s*\n\s*/g, "; ").replaceAll("](", "] (");
}

export function showError(text: string): void {
  void vscode.window.showErrorMessage(asNotification(text));
}
