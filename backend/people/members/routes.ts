import type { StaffContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { memberEndpoints, Members } from '#common/api/people/members.ts';
import { addMember, addOwner, removeMember, removeOwner, setMemberGroups, setMemberRoles } from './commands.ts';
import { presentMembers } from './presenter.ts';

async function membersAfter(context: StaffContext, change: Promise<void>): Promise<Members> {
  await change;
  return presentMembers(context);
}

export const memberHandlers = {
  'GET /api/{tenantId}/users': presentMembers,
  'POST /api/tenants/{tenantId}/add-user': (request) =>
    membersAfter(request, addMember(request, request.body.userId, request.body.roles ?? [])),
  'POST /api/tenants/{tenantId}/remove-user': (request) => membersAfter(request, removeMember(request, request.body)),
  'POST /api/tenants/{tenantId}/add-owner': (request) => membersAfter(request, addOwner(request, request.body)),
  'POST /api/tenants/{tenantId}/remove-owner': (request) => membersAfter(request, removeOwner(request, request.body)),
  'POST /api/tenants/{tenantId}/edit-user-roles': (request) =>
    membersAfter(request, setMemberRoles(request, request.body, request.body.roles)),
  'POST /api/tenants/{tenantId}/edit-user-groups': (request) =>
    membersAfter(request, setMemberGroups(request, request.body, request.body.groups)),
} satisfies Partial<Handlers<typeof memberEndpoints>>;
