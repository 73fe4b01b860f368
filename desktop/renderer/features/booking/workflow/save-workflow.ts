import { WorkflowInput, type Workflow } from '#common/api/booking/workflow.ts';
import { isUnreachable, Problem, problemOf } from '#common/errors.ts';
import { ArrivedEarlier } from '#common/tries.ts';
import { checkForm } from '#common/validation/form.ts';
import type { SeparateSettings } from '#desktop/renderer/features/people/tenants/slots.ts';
import { client, refresh, toast } from '#desktop/renderer/kit.ts';

/** Without the tasks, which change all day and are no part of the form. */
const workflowValuesOf = (workflow: Workflow): WorkflowInput => ({
  name: workflow.name,
  description: workflow.description,
  active: workflow.active,
  defaultState: workflow.defaultState,
  states: workflow.states.map(({ id, name, actions }) => ({ id, name, actions })),
  version: workflow.version,
});

const textOf = (values: WorkflowInput): string => JSON.stringify(checkForm(WorkflowInput, values).value);

/** Saves the tenant form's `workflow` if it differs from `loaded`. A refusal names its fields as that form does. */
async function saveWorkflow(tenantId: string, body: WorkflowInput, loaded: WorkflowInput): Promise<WorkflowInput> {
  if (textOf(body) === textOf(loaded)) return body;
  try {
    const route = body.version ? 'PUT /api/{tenantId}/workflow' : 'POST /api/{tenantId}/workflow';
    const saved = await client(route, { params: { tenantId }, body });
    void refresh('/workflow');
    return workflowValuesOf(saved);
  } catch (error) {
    if (error instanceof ArrivedEarlier) {
      const stored = workflowValuesOf(error.answer as Workflow);
      return saveWorkflow(tenantId, { ...body, version: stored.version }, stored);
    }
    const { code, detail, errors } = problemOf(error);
    const title = `Der Mandant ist gespeichert, der Workflow ${isUnreachable(error) ? 'vielleicht ' : ''}nicht.`;
    // The form's summary lists faulty fields without this title.
    toast.warning(title, detail);
    throw new Problem(code, {
      title,
      detail,
      errors: errors && Object.fromEntries(Object.entries(errors).map(([name, text]) => [`workflow.${name}`, text])),
    });
  }
}

export const workflowSettings: SeparateSettings<WorkflowInput> = {
  name: 'workflow',
  schema: WorkflowInput,
  load: async (tenantId) => workflowValuesOf(await client('GET /api/{tenantId}/workflow', { params: { tenantId } })),
  save: saveWorkflow,
};
