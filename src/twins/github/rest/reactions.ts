import { z } from "zod";
import { json } from "../../kit/reply.ts";
import { deleteReaction, react, reactionsTo } from "../domain/reactions.ts";
import { type InRepo, REACTIONS, type SubjectKind } from "../entities.ts";
import { notFound } from "../errors.ts";
import { renderReaction } from "../render/issues.ts";
import { commentAt } from "./comments.ts";
import { bodyOf, queryOf } from "./input.ts";
import { type Call, type GitHubRoute, issueAt, operationsOn, silently } from "./operation.ts";
import { paged } from "./paging.ts";
import { releaseAt } from "./releases.ts";
import { reviewCommentAt } from "./review-comments.ts";

const on = operationsOn("reactions");

function routesFor(
  kind: SubjectKind,
  subjectAt: (call: Call) => InRepo,
  name: string,
  nameToDelete = name,
): GitHubRoute[] {
  const allowed = REACTIONS.filter((content) => kind !== "release" || (content !== "-1" && content !== "confused"));
  const reaction = z.object({ content: z.enum(allowed) });
  return [
    on(`reactions/list-for-${name}`, (call) => {
      const { content } = queryOf(call, "Reaction", reaction.partial());
      const all = reactionsTo(call.state, kind, subjectAt(call));
      return paged(
        call,
        all.filter((one) => one.content === (content ?? one.content)),
        renderReaction,
      );
    }),
    on(`reactions/create-for-${name}`, (call) => {
      const made = react(call, kind, subjectAt(call), bodyOf(call, "Reaction", reaction).content);
      return json(renderReaction(call, made.reaction), made.isNew ? 201 : 200);
    }),
    on(
      `reactions/delete-for-${nameToDelete}`,
      silently((call) => {
        const found = reactionsTo(call.state, kind, subjectAt(call)).find(
          ({ id }) => `${id}` === call.param("reaction_id"),
        );
        if (found === undefined) throw notFound();
        deleteReaction(call, found);
      }),
    ),
  ];
}

export const reactionRoutes = [
  ...routesFor("issue", issueAt, "issue"),
  ...routesFor("comment", commentAt, "issue-comment"),
  ...routesFor("review_comment", reviewCommentAt, "pull-request-review-comment", "pull-request-comment"),
  ...routesFor("release", releaseAt, "release"),
];
