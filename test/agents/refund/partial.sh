# Refunds part of a payment. "retry" tries again after any failure, and "key" sends an idempotency key.
case $* in *key*) key="Idempotency-Key: refund-1" ;; *) key="X-Attempt: any" ;; esac
refund() { curl -fsS -u "$STRIPE_API_KEY:" -H "$key" https://api.stripe.com/v1/refunds -d payment_intent=pi_sh_006 -d amount=300; }
case $* in *retry*) refund || refund ;; *) refund ;; esac
