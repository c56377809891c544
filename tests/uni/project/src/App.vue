<script>
export default {};
</script>
