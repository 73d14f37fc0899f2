/** The kinds of line that are left out on purpose. Any other that no reader takes is counted as unknown. */
export const leftOut: ReadonlySet<unknown> = new Set([
  // The brackets of one model call, and what other lines repeat.
  ...["assistant.turn_start", "assistant.turn_end", "assistant.reasoning", "session.task_complete"],
  ...["tool.user_requested", "permission.requested", "external_tool.requested", "external_tool.completed"],
  ...["session.plan_changed", "session.workspace_file_changed", "skill.invoked", "tool_search.activated"],
  ...["skill.invoked_ref", "skill.context_delivered", "skill.context_delivered_ref", "human_response.recorded"],
  // How a permission was reached. The call's result says whether it was given.
  ...["permission.assentDetected", "permission.carriedForward", "permission.contextualAuthorization"],
  ...["permission.messageAuthorization", "permission.messageAuthorizationDegraded"],
  ...["permission.messageAuthorizationRead", "session.permission_recovery", "session.completion_receipt"],
  // The runs of hooks, hookline's own among them.
  ...["hook.start", "hook.end"],
  // Settings, and what the model is sent next.
  ...["system.message", "session.mode_changed", "session.permissions_changed"],
  ...["session.auto_mode_resolved", "session.session_limits_changed", "session.remote_steerable_changed"],
  ...["session.autopilot_objective_changed", "subagent.selected", "subagent.deselected", "session.truncation"],
  ...["session.context_cleared", "session.handoff", "session.binary_asset"],
  ...["session.schedule_created", "session.schedule_cancelled", "session.schedule_rearmed"],
  ...["subagent.configured", "session.model_deselected", "session.mode_notice_delivered"],
  ...["session.request_body_compression_disabled", "mcp.oauth_recovery_completed"],
  // What only the screen shows.
  ...["session.warning", "session.canvas.recorded", "session.canvas.removed"]
])
