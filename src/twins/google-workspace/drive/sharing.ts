import { z } from "zod";
import { accountOf, isColleague, isEmail } from "../account.ts";
import type { GoogleState } from "../entities.ts";
import { invalid, notFound, refusal } from "../errors.ts";
import { parseBody } from "../http/input.ts";
import { type Call, creates, deletes, operations, reads, updates } from "../http/operations.ts";
import { pageOf } from "../http/pages.ts";
import { parseInstant } from "../zones.ts";
import { granteeOf, grantTo, insufficientPermissions, permissionIdOf, permissionsOn, requireFile } from "./access.ts";
import { type DriveFile, type Permission, ROLES } from "./entities.ts";
import { renderPermission } from "./render.ts";
import { namedFile } from "./routes.ts";

const BRIEF = "kind,id,type,role,domain,allowFileDiscovery";

export const PermissionInput = z.object({
  type: z.enum(["user", "group", "domain", "anyone"]),
  role: z.enum(ROLES),
  emailAddress: z.string().toLowerCase().optional(),
  domain: z.string().toLowerCase().optional(),
  allowFileDiscovery: z.boolean().optional(),
  expirationTime: z
    .string()
    .refine((time) => parseInstant(time) !== undefined)
    .optional(),
});

export function permissionFrom(fileId: string, input: z.output<typeof PermissionInput>): Permission {
  const { type, role, emailAddress = "", domain = "", allowFileDiscovery = false, expirationTime } = input;
  if (type === "user" || type === "group") {
    if (!isEmail(emailAddress))
      throw invalid("The specified emailAddress is invalid or not applicable for the given permission type.");
    return { ...grantTo(fileId, emailAddress, role), type, expirationTime };
  }
  if (emailAddress)
    throw invalid("The specified emailAddress is invalid or not applicable for the given permission type.");
  if (type === "domain" && !isEmail(`a@${domain}`))
    throw invalid("The specified domain is invalid or not applicable for the given permission type.");
  if (expirationTime)
    throw refusal(403, "cannotSetExpirationOnAnyoneOrDomain", "Expiration dates cannot be set on this item.");
  const grantee = type === "domain" ? { domain } : {};
  return { fileId, id: permissionIdOf(granteeOf(grantee)), type, role, ...grantee, allowFileDiscovery };
}

/** The former owner stays on as a writer. */
function transfer(state: GoogleState, file: DriveFile, grant: Permission): Permission {
  requireFile(state, file.id, "owner");
  if (grant.type !== "user" || !isColleague(state, granteeOf(grant))) {
    throw invalid(
      "Ownership can only be transferred to another user in the same organization as the current owner.",
      "invalidSharingRequest",
    );
  }
  state.permissions.delete(`${file.id}/${grant.id}`);
  state.permissions.put(grantTo(file.id, file.owner, "writer"));
  state.files.update(file.id, { owner: granteeOf(grant) });
  return grant;
}

function shareable(call: Call): DriveFile {
  const file = namedFile(call, namedFile(call).writersCanShare ? "writer" : "owner");
  if (file.id === "root") throw insufficientPermissions();
  return file;
}

function save({ state, query }: Call, file: DriveFile, grant: Permission): object {
  if (grant.role === "owner" && !query.flag("transferOwnership")) {
    throw refusal(
      403,
      "forbidden",
      "The transferOwnership parameter must be enabled when the permission role is 'owner'.",
    );
  }
  if (granteeOf(grant) === file.owner) return renderPermission(state, file, grantTo(file.id, file.owner, "owner"));
  // A seed file may have given this grantee's permission an id of its own.
  const { id } = state.permissions.by("file", file.id).find((held) => granteeOf(held) === granteeOf(grant)) ?? grant;
  return renderPermission(
    state,
    file,
    grant.role === "owner" ? transfer(state, file, { ...grant, id }) : state.permissions.put({ ...grant, id }),
  );
}

function namedPermission({ state, param }: Call, file: DriveFile): Permission {
  const id = param("permissionId");
  const found =
    state.permissions.get(`${file.id}/${id}`) ?? permissionsOn(state, file).find((grant) => grant.id === id);
  if (found === undefined) throw notFound(`Permission not found: ${id}.`);
  return found;
}

function changeable(call: Call, file: DriveFile, verb: "Delete" | "Modify"): Permission {
  const grant = namedPermission(call, file);
  if (grant.role === "owner") throw refusal(403, "cannotRemoveOwner", "The owner of a file cannot be removed.");
  if (grant.fileId === file.id) return grant;
  throw refusal(
    403,
    `cannot${verb}Permission`,
    `The authenticated user cannot ${verb.toLowerCase()} the permission. It is inherited from a folder.`,
  );
}

export const permissionRoutes = operations("drive.permissions", "drive_permissions", {
  list: reads((call) => {
    const { state, query } = call;
    const file = namedFile(call, "writer");
    const paging = { token: query.text("pageToken"), size: query.size("pageSize", 100, 100) };
    const { items, nextPageToken } = pageOf(permissionsOn(state, file), {
      ...paging,
      rank: (grant) => [granteeOf(grant)],
    });
    return {
      kind: "drive#permissionList",
      nextPageToken,
      permissions: items.map((grant) => renderPermission(state, file, grant)),
    };
  }, `kind,nextPageToken,permissions(${BRIEF})`),
  get: reads((call) => renderPermission(call.state, namedFile(call), namedPermission(call, namedFile(call))), BRIEF),
  create: creates((call) => {
    const file = shareable(call);
    return save(call, file, permissionFrom(file.id, parseBody(PermissionInput, call.body)));
  }, BRIEF),
  update: updates((call) => {
    const file = shareable(call);
    const { role, expirationTime, ...fixed } = parseBody(PermissionInput.partial(), call.body);
    if (Object.keys(fixed).length > 0)
      throw refusal(403, "fieldNotWritable", "The resource body includes fields which are not directly writable.");
    const inherited = namedPermission(call, file);
    // Access that a folder gives can be raised on one file, but not lowered.
    const raises = inherited.role !== "owner" && ROLES.indexOf(role ?? "reader") > ROLES.indexOf(inherited.role);
    const old = raises ? inherited : changeable(call, file, "Modify");
    const expires = call.query.flag("removeExpiration") ? undefined : (expirationTime ?? old.expirationTime);
    return save(call, file, { ...old, fileId: file.id, role: role ?? old.role, expirationTime: expires });
  }, BRIEF),
  delete: deletes((call) => {
    const isOwnAccess = call.param("permissionId") === permissionIdOf(accountOf(call.state).email);
    const file = isOwnAccess ? namedFile(call) : shareable(call);
    call.state.permissions.delete(`${file.id}/${changeable(call, file, "Delete").id}`);
  }),
});
